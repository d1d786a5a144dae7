// Keeps paintings from queueing for a slow graphics card, or for software that stands in for one. The page's own
// updates wait in the same queue, so its controls would freeze.

const SLOW_MS = 80;
const MOST_REST_MS = 200;

class Pacer {
  /** When the painting that is being timed began. */
  private startedAt: number | null = null;
  private wasSlow = false;
  private restsUntil = 0;

  /** Call it after each painting. */
  watch(gl: WebGL2RenderingContext): void {
    const fence = this.startedAt === null && gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!fence) return;
    const startedAt = (this.startedAt = performance.now());
    const poll = () => {
      // A lost context gives null, which ends the wait too.
      if (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED)
        return void requestAnimationFrame(poll);
      gl.deleteSync(fence);
      this.finish(performance.now() - startedAt);
    };
    requestAnimationFrame(poll);
  }

  /** Calls back at the first animation frame at which another painting may begin. */
  whenReady(callback: () => void): void {
    requestAnimationFrame(() => (this.isReady() ? callback() : this.whenReady(callback)));
  }

  private finish(costMs: number): void {
    this.startedAt = null;
    this.wasSlow = costMs > SLOW_MS;
    this.restsUntil = this.wasSlow ? performance.now() + Math.min(costMs / 2, MOST_REST_MS) : 0;
  }

  // Quick paintings may overlap, since a card reports on one only some time after it has finished.
  private isReady(): boolean {
    const now = performance.now();
    if (this.startedAt === null) return now >= this.restsUntil;
    return !this.wasSlow && now - this.startedAt < SLOW_MS;
  }
}

export const pacer = new Pacer();
