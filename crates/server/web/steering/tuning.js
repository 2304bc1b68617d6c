import { panel, segmented, slider } from "../shell/controls.js";
import { tenths } from "../shell/i18n.js";
import { nameOf, t } from "./strings.js";

/** @import { Request, Slider, Stage } from "./messages.js" */

/** The sliders that aren't behaviours' weights. */
const LIMITS = ["max_speed", "max_force", "time_horizon"];

/**
 * The most agents of each scene whose number can be chosen.
 * @type {Record<string, number>}
 */
const MAX_COUNTS = {
  boids2d: 10000,
  boids3d: 10000,
  crowd: 10000,
  ring: 60,
  doors: 1000,
  gather: 2000,
};

/**
 * The panels of sliders for a scene.
 * @param {Stage} stage
 * @param {string} demo
 * @param {{onEdit: (key: string, request: Request) => void, onCount: (count: number) => void}} intentions
 */
export function tuningPanels(stage, demo, { onEdit, onCount }) {
  const control = (/** @type {Slider} */ { name, value, min, max }) =>
    slider({
      label: nameOf(name),
      value,
      min,
      max,
      step: 0.1,
      format: tenths,
      onChange: (chosen) => onEdit(name, { type: "tune", slider: name, value: chosen }),
    });
  const max = MAX_COUNTS[demo];
  const count = max ? slider({ label: t("count"), value: stage.radii.length, min: 2, max }) : null;
  // A new number starts the scene again, so it waits until the slider is let go.
  count?.addEventListener("change", () => onCount(count.value));
  const avoidance =
    stage.plain !== null &&
    segmented({
      label: t("avoidance"),
      value: stage.plain,
      options: [
        { value: false, label: t("avoidance.crowd") },
        { value: true, label: t("avoidance.orca") },
      ],
      onChange: (plain) => onEdit("avoid", { type: "avoid", plain }),
    });
  const limits = stage.sliders.filter(({ name }) => LIMITS.includes(name)).map(control);
  const weights = stage.sliders.filter(({ name }) => !LIMITS.includes(name)).map(control);
  return [
    panel(t("tuning"), avoidance, count, ...limits),
    weights.length > 0 && panel(t("weights"), ...weights),
  ];
}
