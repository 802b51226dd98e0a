const LARGEST_RADIUS = 56;
const DRAG_PIXELS = 5; // a shorter movement is a tap

// Which part of the map is on screen. Map positions are in hex radii, the rest in CSS pixels.
class Camera {
  constructor(canvas, changed, tapped) {
    Object.assign(this, { canvas, changed, tapped, zoom: 1, pointers: new Map() });
    canvas.addEventListener("pointerdown", (event) => this.press(event));
    canvas.addEventListener("pointermove", (event) => this.drag(event));
    for (const type of ["pointerup", "pointercancel"]) canvas.addEventListener(type, (event) => this.lift(event));
    canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && document.activeElement !== canvas) return; // the page is being scrolled
      event.preventDefault();
      this.zoomBy(2 ** (-clamp(event.deltaY, -100, 100) / 250), [event.offsetX, event.offsetY]);
    }, { passive: false });
  }

  // The box that a zoom of 1 shows. A reader who has zoomed in stays where they are.
  frame([left, right], [top, bottom]) {
    if (this.size && !(this.canvas.clientWidth && this.canvas.clientHeight)) return; // it is not laid out
    const [radius, centre] = [this.radius, this.centre];
    this.size = [this.canvas.clientWidth, this.canvas.clientHeight];
    this.middle = [(left + right) / 2, (top + bottom) / 2];
    this.reach = [(right - left) / 2, (bottom - top) / 2];
    this.fitted = Math.min(this.size[0] / (right - left + 3), this.size[1] / (bottom - top + 3), 34);
    if (this.zoom > 1) this.zoom = Math.max(radius / this.fitted, 1);
    this.lookAt(this.zoom > 1 ? centre : this.middle);
  }

  get radius() { return this.fitted * this.zoom; }

  lookAt(centre) {
    const free = this.zoom > 1 ? 1 : 0;
    this.centre = centre.map((at, n) => clamp(at, this.middle[n] - free * this.reach[n], this.middle[n] + free * this.reach[n]));
    this.canvas.style.touchAction = free ? "none" : "pan-y";
  }

  toScreen(place) { return place.map((at, n) => this.size[n] / 2 + (at - this.centre[n]) * this.radius); }

  toMap(point) { return point.map((at, n) => this.centre[n] + (at - this.size[n] / 2) / this.radius); }

  shows(point, margin) { return point.every((at, n) => at > -margin && at < this.size[n] + margin); }

  zoomBy(factor, point = this.size?.map((length) => length / 2)) {
    if (!point) return;
    const held = this.toMap(point);
    this.zoom = clamp(this.zoom * factor, 1, LARGEST_RADIUS / this.fitted);
    this.lookAt(held.map((at, n) => at - (point[n] - this.size[n] / 2) / this.radius));
    this.changed();
  }

  press(event) {
    this.canvas.setPointerCapture(event.pointerId);
    this.travelled = this.pointers.size ? Infinity : 0;
    this.pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
  }

  drag({ pointerId, offsetX, offsetY }) {
    const [from, to] = [this.pointers.get(pointerId), [offsetX, offsetY]];
    if (!from || !this.size) return;
    const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    const other = [...this.pointers].find(([id]) => id !== pointerId)?.[1];
    this.pointers.set(pointerId, to);
    this.travelled += apart(from, to);
    if (other) return this.zoomBy(apart(to, other) / (apart(from, other) || 1), other);
    this.lookAt(this.centre.map((at, n) => at - (to[n] - from[n]) / this.radius));
    this.changed();
  }

  lift({ type, pointerId, offsetX, offsetY }) {
    const pressed = this.pointers.delete(pointerId);
    if (pressed && type === "pointerup" && this.travelled < DRAG_PIXELS) this.tapped([offsetX, offsetY]);
  }
}
