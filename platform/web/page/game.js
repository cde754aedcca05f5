// A game's page starts here: it unpacks the runtime and the game, and connects them to the browser.
import { unpack } from "./bytes.js";
import { Display } from "./display.js";
import { element, embeddedText } from "./elements.js";
import { listenToGamepads } from "./gamepads.js";
import { listenToKeyboard } from "./keyboard.js";
import { Player } from "./player.js";
import { listenToPointers } from "./pointers.js";
import { Sound } from "./sound.js";

async function start() {
  document.body.classList.toggle("touched", matchMedia("(pointer: coarse)").matches);
  const code = await unpack(embeddedText("runtime"), "gzip");
  const pack = await unpack(embeddedText("pack"), "deflate");
  const module = await WebAssembly.compile(code);
  const display = new Display(element("picture", HTMLCanvasElement));
  const player = new Player(module, pack, display, new Sound(code, pack));
  listenToKeyboard(player);
  listenToGamepads(player);
  listenToPointers(player);
}

start().catch((error) => {
  element("screen", HTMLElement).textContent = `This game cannot start in this browser (${error}).`;
  document.body.dataset.level = "0";
});
