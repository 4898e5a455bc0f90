import type { Attachment } from 'svelte/attachments';
import { on } from 'svelte/events';
import type { TimeView } from '../time-view.svelte.ts';
import { timeScale } from './scales.ts';

export interface Point {
  x: number;
  y: number;
}

export interface Gestures {
  /** `extend` is true while Shift, Ctrl or ⌘ is held. */
  click(at: Point, extend: boolean): void;
  drag(from: Point, to: Point, previous: Point): void;
  drop?(from: Point, to: Point, extend: boolean): void;
}

const DRAG_FROM_PX = 4;
const ZOOM_PER_WHEEL_PX = 0.003;

function pointIn(element: HTMLElement, { clientX, clientY }: MouseEvent): Point {
  const { left, top } = element.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** Tells a click from a drag. */
export function pointerGestures(gestures: Gestures): Attachment<HTMLElement> {
  return (element) => {
    let press: { from: Point; previous: Point; isDrag: boolean } | undefined;
    const listeners = [
      on(element, 'pointerdown', (event) => {
        if (event.button !== 0) return;
        element.setPointerCapture(event.pointerId);
        const from = pointIn(element, event);
        press = { from, previous: from, isDrag: false };
      }),
      on(element, 'pointermove', (event) => {
        if (!press) return;
        const to = pointIn(element, event);
        press.isDrag ||= Math.hypot(to.x - press.from.x, to.y - press.from.y) > DRAG_FROM_PX;
        if (!press.isDrag) return;
        gestures.drag(press.from, to, press.previous);
        press.previous = to;
      }),
      on(element, 'lostpointercapture', (event) => {
        const extend = event.shiftKey || event.ctrlKey || event.metaKey;
        if (press?.isDrag) gestures.drop?.(press.from, press.previous, extend);
        else if (press) gestures.click(press.from, extend);
        press = undefined;
      }),
    ];
    return () => listeners.forEach((stop) => stop());
  };
}

/** The wheel zooms about the pointer; sideways, or with Shift, it moves along. */
export function wheelGestures(view: TimeView): Attachment<HTMLElement> {
  return (element) =>
    on(
      element,
      'wheel',
      (event) => {
        event.preventDefault();
        const { deltaX, deltaY, shiftKey } = event;
        if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) view.pan((deltaX || deltaY) / element.clientWidth);
        else
          view.zoom(
            Math.exp(deltaY * ZOOM_PER_WHEEL_PX),
            timeScale(view.range, element.clientWidth).fromPixel(pointIn(element, event).x),
          );
      },
      { passive: false },
    );
}
