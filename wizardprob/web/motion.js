// Plays a drawing as views/drawings/motion.py has timed it. Its HTML stays the finished picture throughout.

const TRAVELLING_RADIUS = 4;
const ENOUGH_IN_SIGHT = 0.6;

/**
 * @param {SVGCircleElement} circle
 * @param {number[][]} via the points that it passes, at an even pace, on the way to its own place
 * @returns {Keyframe[]}
 */
function journey(circle, via) {
  const [x, y, radius] = [circle.cx, circle.cy, circle.r].map((length) => length.baseVal.value);
  const points = [...via, [x, y]];
  const covered = [0];
  for (const [index, [fromX, fromY]] of via.entries()) {
    covered.push(covered[index] + Math.hypot(points[index + 1][0] - fromX, points[index + 1][1] - fromY));
  }
  return points.map(([atX, atY], index) => {
    const scale = index < via.length ? Math.max(1, TRAVELLING_RADIUS / radius) : 1;
    const transform = `translate(${atX - scale * x}px,${atY - scale * y}px) scale(${scale})`;
    return { transform, offset: covered[index] / covered[via.length] };
  });
}

/** @param {SVGElement} group */
function animationsOf(group) {
  const [at, duration, spread] = (group.dataset.timing ?? "").split(" ").map((seconds) => 1000 * Number(seconds));
  const via = group.dataset.via?.split(" ").map((point) => point.split(",").map(Number));
  const isPassing = group.classList.contains("wp-motion");
  const fade = isPassing ? [0, 1, 1, 1, 1, 1, 1, 0] : [0, 1];
  return [...group.children].map((shape, index, all) => {
    const delay = at + spread * Math.sqrt((index + 0.5) / all.length);
    /** @type {Keyframe[]} */
    const frames =
      via && shape instanceof SVGCircleElement ? journey(shape, via) : fade.map((opacity) => ({ opacity }));
    // Between a hidden frame and a visible one, a shape is visible.
    const seen = frames.map((frame, place) => ({ ...frame, visibility: place ? "visible" : "hidden" }));
    return shape.animate(seen, { delay, duration, fill: "backwards" });
  });
}

export class Motion {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** @type {Map<Element, Animation[]>} A picture that changes is another element, since its key changes. */
    this.pictures = new Map();
    this.sight = new IntersectionObserver((entries) => this.seen(entries), {
      threshold: [0.2, 0.3, 0.4, 0.5, ENOUGH_IN_SIGHT],
    });
    root.toggleAttribute("data-can-move", true);
  }

  /** A new picture waits at its beginning until it is in sight. */
  follow() {
    for (const picture of this.pictures.keys()) {
      if (this.root.contains(picture)) continue;
      this.finish(picture);
      this.pictures.delete(picture);
    }
    for (const picture of this.root.querySelectorAll(".wp-moves")) {
      if (this.pictures.has(picture)) continue;
      for (const animation of this.begin(picture)) animation.pause();
      this.sight.observe(picture);
      picture.addEventListener("click", (event) => this.tapped(picture, /** @type {Element} */ (event.target)));
    }
  }

  /** @param {Element} picture */
  begin(picture) {
    this.finish(picture);
    const groups = /** @type {SVGElement[]} */ ([...picture.querySelectorAll("[data-timing]")]);
    const animations = matchMedia("(prefers-reduced-motion: no-preference)").matches
      ? groups.flatMap(animationsOf)
      : [];
    this.pictures.set(picture, animations);
    return animations;
  }

  /** @param {Element} picture */
  finish(picture) {
    for (const animation of this.pictures.get(picture)?.splice(0) ?? []) animation.cancel();
    this.sight.unobserve(picture);
  }

  /** @param {IntersectionObserverEntry[]} entries */
  seen(entries) {
    for (const { target, intersectionRatio, intersectionRect } of entries) {
      if (Math.max(intersectionRatio, intersectionRect.height / innerHeight) < ENOUGH_IN_SIGHT - 0.05) continue;
      this.sight.unobserve(target);
      for (const animation of this.pictures.get(target) ?? []) animation.play();
    }
  }

  /**
   * The button plays a picture again, and a tap on the picture skips to its end.
   * @param {Element} picture
   * @param {Element} target
   */
  tapped(picture, target) {
    if (target.closest(".wp-replay")) this.begin(picture);
    else this.finish(picture);
  }
}
