// The page of the ripple tank.  ripples.mjs is made from ripples.c.

import load, { scene } from './ripples.mjs';

const STEPS_PER_MILLISECOND = 0.15;

/** @type {(id: string) => any} */
const element = (id) => document.getElementById(id);
/** @type {HTMLCanvasElement} */
const canvas = element('tank');
const { width, height } = canvas;
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
const picture = new ImageData(width, height);
/** @type {any} */
const controls = document.forms[0].elements;

const ripples = await load();
/** @type {import('./ripples.mjs').Pointer<'tank'> | null} */
let tank = null;
let lastTime = performance.now();

function fillTank() {
  const chosen = scene[/** @type {keyof typeof scene} */ (controls.scene.value)];
  tank?.free();
  tank = ripples.tank_new(width, height, chosen);
  element('explanation').textContent = ripples.explain(chosen);
  if (chosen === scene.POND) ripples.tank_drop(tank, { x: width / 3, y: height / 2 });
}

/** @param {PointerEvent} event */
function drop(event) {
  if (!event.buttons) return;
  const scale = width / canvas.clientWidth;
  ripples.tank_drop(tank, { x: event.offsetX * scale, y: event.offsetY * scale });
}

/** Draw the brightness along a line: through the lens's focus, or near the right edge. */
function plotBrightness() {
  const x = controls.scene.value === 'LENS' ? 260 : width - 80;
  context.beginPath();
  ripples.tank_scan(tank, x, (y, energy) => context.lineTo(x + 76 * Math.tanh(6 * energy), y));
  context.strokeStyle = '#ffd54a';
  context.lineWidth = 2;
  context.stroke();
}

/** @param {number} time */
function animate(time) {
  const steps = Math.min(Math.floor((time - lastTime) * STEPS_PER_MILLISECOND), 12);
  for (let step = 0; step < steps; step++) ripples.tank_step(tank, controls.wavelength.valueAsNumber);
  if (steps > 0) lastTime = time;
  ripples.tank_draw(tank, picture.data);
  context.putImageData(picture, 0, 0);
  if (controls.scene.value !== 'POND') plotBrightness();
  requestAnimationFrame(animate);
}

element('scenes').addEventListener('change', fillTank);
canvas.addEventListener('pointerdown', drop);
canvas.addEventListener('pointermove', drop);
fillTank();
animate(lastTime);
