// Decides how much detail a frame can afford, from how long moving frames have taken.

/**
 * The triangles of a frame at rest, and at first of a moving one, and the bricks that can move as shapes.
 * Software pays for each instance, however small it is on screen.
 */
const CARD = { still: 40e6, moving: 8e6, bricks: Infinity }, SOFTWARE = { still: 600e3, moving: 20e3, bricks: 2000 };
const SLOW_MS = 45, CRAWL_MS = 70;
/** One slow frame may be the page's doing, so it takes this many in a row. */
const STREAK = 4;

export class Pace {
  #budget;
  #last = 0;
  #wasMoving = false;
  #triangles = 0;
  #slow = 0;
  #crawls = 0;

  /** @param {boolean} software whether there is no graphics card */
  constructor(software = false) {
    this.#budget = { ...software ? SOFTWARE : CARD };
  }

  /** Whether the last moving frames were too slow for animation to be worth its cost. */
  get crawling() {
    return this.#crawls >= STREAK;
  }

  /**
   * Starts a frame, and gives the milliseconds that motion should advance by.
   * @param {number} now
   */
  begin(now) {
    const elapsed = this.#wasMoving ? now - this.#last : 0;
    this.#last = now;
    this.#wasMoving = false;
    this.#slow = elapsed > SLOW_MS && this.#triangles > 0 ? this.#slow + 1 : 0;
    if (elapsed > 0) this.#crawls = elapsed > CRAWL_MS && this.#triangles === 0 ? this.#crawls + 1 : 0;
    if (this.#slow >= STREAK) this.#budget.moving = 0.7 * this.#triangles;
    if (this.crawling) this.#budget.bricks = SOFTWARE.bricks;
    return Math.min(elapsed, 100);
  }

  /**
   * Whether so many bricks have to be drawn as dots while the camera moves.
   * @param {number} bricks
   */
  needsDots(bricks) {
    return bricks > this.#budget.bricks;
  }

  /**
   * The milliseconds for which dots stay after the user's last move, since the next would wait for a slow sharp frame.
   * @param {number} bricks
   */
  patience(bricks) {
    return this.needsDots(bricks) ? Math.min(bricks / 25, 2000) : 0;
  }

  /**
   * @param {number} triangles
   * @param {boolean} moving
   */
  allowsStuds(triangles, moving) {
    return triangles <= (moving ? this.#budget.moving : this.#budget.still);
  }

  /**
   * @param {number} triangles of the frame, or 0 if it had no studs to drop
   * @param {boolean} moving
   */
  end(triangles, moving) {
    this.#triangles = triangles;
    this.#wasMoving = moving;
  }
}
