project('kinds', 'c')

count = shared_library('count', 'count.c', install: true)
shared = shared_library('kind', 'kind.c', c_args: '-DKIND="shared"',
                        version: '1.2.3', gnu_symbol_visibility: 'hidden',
                        link_with: count, install: true)
static = static_library('kind', 'kind.c', c_args: '-DKIND="static"',
                        link_with: count, install: true)
executable('shared', 'main.c', link_with: shared, install: true)
executable('static', 'main.c', link_whole: static, install: true)
