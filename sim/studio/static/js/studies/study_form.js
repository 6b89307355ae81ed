// One study's form. The server checks it as it is filled in, and says how long it would take.
import { button, debounced, h, show } from "../shared/dom.js";
import { attempt, commandLine, counted, duration, go, heading, reason, waiting } from "../shared/feedback.js";
import { Refusal, get, post } from "../shared/server.js";
import { rememberVariant, usualVariant, variantChoices } from "../shared/variant_menu.js";
import { sentValue, studyField } from "./study_fields.js";

export async function studyScreen(root, query, signal) {
  const [{ studies, ...sheets }, variants] = await Promise.all([get("studies"), variantChoices()]);
  const study = studies.find(({ name }) => name === query.get("name"));
  if (!study) throw new Refusal("There is no such study.");
  const ref = query.get("ref") ?? usualVariant(variants);
  const values = firstValues(study, ref, query, variants);
  const form = { ...sheets, variants, values, menus: await get("menus", { ref }), change };
  let [status, version, isTouched] = [{}, 0, false];

  function request() {
    const sent = (areFormats) => study.fields.filter((field) => Boolean(field.is_format) === areFormats).map((field) => [field.name, sentValue(field, values[field.name])]);
    return { study: study.name, values: Object.fromEntries(sent(false)), formats: Object.fromEntries(sent(true)) };
  }

  async function check() {
    const asked = version;
    const isCurrent = () => asked === version && !signal.aborted;
    const update = (news) => {
      if (isCurrent()) render((status = news));
      return isCurrent();
    };
    try {
      const subject = values[study.fields.find(({ kind }) => kind === "config")?.name];
      if (isTouched && subject?.length) form.menus = await get("menus", { ref: [subject].flat()[0] });
      const checked = await post("studies/check", request());
      if (update(checked)) update({ ...checked, estimate: await post("studies/time_estimate", request(), (message) => update({ ...checked, message })) });
    } catch (error) {
      update({ trouble: reason(error) });
    }
  }
  const checkSoon = debounced(check, 300);

  function change(field, value) {
    values[field.name] = value;
    if (field.kind === "config" && !field.many) rememberVariant(value);
    [status, version, isTouched] = [{}, version + 1, true];
    render();
    checkSoon();
  }

  const start = attempt(async ({ target }) => {
    target.disabled = true;
    await post("studies/start", request()).finally(render);
    go("studies");
  });

  function render() {
    const fields = (areRare) => study.fields.filter(({ is_rare }) => is_rare === areRare).map((field) => studyField(field, form));
    show(
      root,
      h("a.back", { href: "#/studies" }, "All questions"),
      heading(study.question, study.about),
      h(
        "div.asking",
        h("div", fields(false), h("details", h("summary", "More options"), fields(true))),
        h("aside.launch", outlook(status), button("Start", start, { class: "primary", disabled: Boolean(status.trouble) }), status.command_line && [h("p.note", "The same on the command line:"), commandLine(status.command_line)]),
      ),
    );
  }
  render();
  check();
}

// A study that needs several configs starts with the variant, against its parent.
function firstValues({ fields }, ref, query, variants) {
  const configs = fields.filter(({ kind }) => kind === "config");
  const parent = variants.find((each) => each.ref === ref)?.parent ?? "retail";
  const first = (field) => {
    if (query.has(field.name)) return field.many ? query.getAll(field.name) : query.get(field.name);
    if (field.kind === "assignment") return [];
    if (field.kind !== "config") return field.kind === "switch" ? field.default : null;
    if (field.many) return field.is_required || configs.length === 1 ? [ref] : [];
    return configs.some((each) => each.many && each.is_required) ? parent : ref;
  };
  return Object.fromEntries(fields.map((field) => [field.name, first(field)]));
}

function outlook({ trouble, estimate, message, players, notes = [] }) {
  if (trouble) return h("p.obstacle.lines", { role: "alert" }, trouble);
  const games = estimate?.games > 0 && `${estimate.at_most ? "Up to " : ""}${counted(estimate.games, "game")}${players && `, by ${players}`}`;
  return [
    estimate ? h("p.forecast", h("b", `About ${duration(estimate.seconds)}`), h("span.aside", games)) : waiting(message ?? "Working out how long it takes."),
    estimate?.training_seconds > 0 && h("p.note", `About ${duration(estimate.training_seconds)} of that is training: the bots first learn these rules, once.`),
    notes.map((note) => h("p.note.lines", note)),
  ];
}
