"""Print figures and their ratios as a table, and draw ratios as a chart."""

from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from statistics import geometric_mean

# A figure for each program.
Column = dict[str, float]


@dataclass
class Table:
    title: str
    digits: int
    columns: dict[str, Column] = field(default_factory=dict)
    # What each figure was settled from, if it was measured more than once.
    samples: dict[str, dict[str, list[float]]] = field(default_factory=dict)

    def put(self, column: str, program: str, figure: float,
            samples: list[float] | None = None) -> None:
        self.columns.setdefault(column, {})[program] = figure
        self.samples.setdefault(column, {})[program] = samples or [figure]

    def least(self, *names: str) -> str:
        """Whichever of these columns does best over the whole set."""
        return min(names, key=lambda name: geometric_mean(self.columns[name].values()))

    def ratios(self, top: str, bottom: str) -> Column:
        return {program: figure / self.columns[bottom][program]
                for program, figure in self.columns[top].items()}

    def spread(self, top: str, bottom: str, program: str) -> float:
        """Half the range of the ratio over the rounds."""
        ratios = [a / b for a, b in zip(self.samples[top][program],
                                        self.samples[bottom][program])]
        return (max(ratios) - min(ratios)) / 2

    def show(self, ratios: list[tuple[str, str]], held_out: set[str]) -> None:
        programs = list(next(iter(self.columns.values())))
        groups = {"tuned": [name for name in programs if name not in held_out],
                  "held out": [name for name in programs if name in held_out]}
        means = {**(groups if all(groups.values()) else {}), "geomean": programs}

        def cells(column: Column, digits: int) -> list[str]:
            figures = [*column.values(),
                       *(geometric_mean(column[name] for name in group)
                         for group in means.values())]
            return [f"{figure:.{digits}f}" for figure in figures]

        text = {name: cells(column, self.digits)
                for name, column in self.columns.items()}
        for top, bottom in ratios:
            column = text[f"{top}/{bottom}"] = cells(self.ratios(top, bottom), 3)
            if len(self.samples[top][programs[0]]) > 1:
                for row, _ in enumerate(column):
                    column[row] += (f" ±{self.spread(top, bottom, programs[row]):.2f}"
                                    if row < len(programs) else " " * 6)
        print(f"\n{self.title}")
        for row, label in enumerate(["", *programs, *means]):
            print(f"{label:11}" + "".join(
                f"{[name, *column][row]:>{max(map(len, [name, *column])) + 2}}"
                for name, column in text.items()).rstrip(), flush=True)


def draw_chart(path: Path, panels: dict[str, Column], held_out: set[str]) -> None:
    """A panel of bars for each column of ratios, drawn from the line at 1."""
    names = sorted(next(iter(panels.values())), key=lambda name: name in held_out)
    margin, width, row, reach = 130, 250, 20, 0.6
    height = row * (len(names) + 4)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" '
             f'font-size="12" width="{margin + width * len(panels)}" height="{height}">',
             '<rect width="100%" height="100%" fill="white"/>']

    def write(x: float, line: float, text: str, anchor: str) -> None:
        parts.append(f'<text x="{x:.0f}" y="{row * line + 14:.0f}" '
                     f'text-anchor="{anchor}">{escape(text)}</text>')

    labels = [f"{name} (held out)" if name in held_out else name for name in names]
    for line, label in enumerate([*labels, "geometric mean"], 2):
        write(margin - 5, line, label, "end")
    for index, (title, ratios) in enumerate(panels.items()):
        one = margin + width * (index + 0.5)
        write(one, 0.5, title, "middle")
        figures = [*(ratios[name] for name in names), geometric_mean(ratios.values())]
        for line, ratio in enumerate(figures, 2):
            length = min(abs(ratio - 1), reach) / reach * (width / 2 - 5)
            ahead = ratio < 1
            parts.append(f'<rect x="{one - length * ahead:.1f}" y="{row * line + 3}" '
                         f'width="{length:.1f}" height="{row - 6}" '
                         f'fill="{"#2b6cb0" if ahead else "#dd6b20"}"/>')
            write(one + (5 if ahead else -5), line, f"{ratio:.2f}",
                  "start" if ahead else "end")
        parts.append(f'<path d="M{one:.0f} {2 * row}V{height - row}" stroke="black"/>')
    path.write_text("\n".join([*parts, "</svg>\n"]))
