// Shows a picture that a program has read or written.

export function paint(canvas: HTMLCanvasElement, width: number, height: number, pixels: Uint8Array): void {
  Object.assign(canvas, { width, height });
  canvas.style.setProperty("--aspect", String(width / height));
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels), width), 0, 0);
}
