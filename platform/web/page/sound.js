// The game's sound. Music and effects each have an audio thread: effects must come promptly, and music,
// which goes on while the game is idle, must wake the browser seldom.
// Browsers allow sound only after the player's first input, so effects before that are dropped.
import { AudioThread } from "./audio_thread.js";

const MUSIC_BUFFER_SECONDS = 0.2;
const EFFECTS_BUFFER_SECONDS = 0.02;
const NO_SONG = 0xffff;

export class Sound {
  /**
   * @param {Uint8Array} code the runtime
   * @param {Uint8Array} pack
   */
  constructor(code, pack) {
    this.parts = { code, pack };
    /** @type {{music: AudioThread, effects: AudioThread} | null} */
    this.threads = null;
    this.song = NO_SONG;
    // Browsers differ in which of these events allow sound.
    for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
      addEventListener(type, () => this.allow(), true);
    }
    document.addEventListener("visibilitychange", () => this.resumeOrSuspend());
  }

  // Called after any input. A page that is served over plain HTTP cannot have an audio thread.
  allow() {
    if (!this.threads && isSecureContext) {
      this.threads = {
        music: new AudioThread(this.parts, MUSIC_BUFFER_SECONDS),
        effects: new AudioThread(this.parts, EFFECTS_BUFFER_SECONDS),
      };
      this.playSong(this.song);
    }
    this.resumeOrSuspend();
  }

  resumeOrSuspend() {
    Object.values(this.threads || {}).forEach((thread) => thread.resumeOrSuspend());
  }

  /** @param {number} song */
  playSong(song) {
    this.song = song;
    if (this.threads) {
      this.threads.music.request("speaker_song", song);
    }
  }

  /** @param {number} sound */
  playEffect(sound) {
    if (this.threads) {
      this.threads.effects.request("speaker_effect", sound);
    }
  }
}
