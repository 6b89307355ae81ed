// One study's form. The server checks it as it is filled in, and says how long it would take.
// Its values stand in the address, so it survives a reload, and a link can fill it in.
import { button, debounced, h, show } from "../shared/dom.js";
import { attempt, counted, duration, foldedCommand, go, heading, link, reason, remember, waiting } from "../shared/feedback.js";
import { Refusal, get, post } from "../shared/server.js";
import { rememberVariant, usualVariant, variantChoices } from "../shared/variant_menu.js";
import { sentValue, studyField, unfinishedRow } from "./study_fields.js";

export const studyLink = (name, values) => link("study", { name, values: JSON.stringify(values) });

// Opens the form that the server suggests for a next step, such as testing a variant.
export async function takeStep(step, terms) {
  const { study, values } = await post("studies/next", { step, ...terms });
  location.hash = studyLink(study, values);
}

export async function studyScreen(root, query, signal) {
  const [{ studies, ...offers }, variants] = await Promise.all([get("studies"), variantChoices()]);
  const study = studies.find(({ name }) => name === query.get("name"));
  if (!study) throw new Refusal("There is no such study.");
  const values = firstValues(study, query, variants);
  const subject = () => [values[study.fields.find(({ kind }) => kind === "config").name]].flat()[0] ?? "retail";
  const menusOf = (ref) => get("menus", { ref });
  const form = { ...offers, wishes: study.wishes, variants, values, change, menus: await menusOf(subject()).catch(() => menusOf("retail")) };
  const hasRareValues = study.fields.some((field) => field.is_rare && isGiven(field, values[field.name]));
  let [status, version, menusRef] = [{}, 0, subject()];

  function request() {
    const sent = (areFormats) => study.fields.filter((field) => Boolean(field.is_format) === areFormats).map(({ name }) => [name, sentValue(values[name])]);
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
      const ref = subject();
      const menus = ref === menusRef ? form.menus : await menusOf(ref);
      const outline = values.file ? await post("sheets/outline", { file: values.file, worksheets: values.worksheets ?? [] }) : null;
      if (!isCurrent()) return;
      [form.menus, form.outline, menusRef] = [menus, outline, ref];
      const unfinished = study.fields.map((field) => unfinishedRow(field, values[field.name], menus)).find(Boolean);
      if (unfinished) throw new Refusal(`Fill in “${unfinished}”, or remove it.`);
      const checked = await post("studies/check", request());
      if (update(checked)) update({ ...checked, estimate: await post("studies/time_estimate", request(), (message) => update({ ...checked, message })) });
    } catch (error) {
      update({ trouble: reason(error) });
    }
  }
  const checkSoon = debounced(check, 300);

  function change(field, value) {
    values[field.name] = value;
    if (field.name === "config") rememberVariant(value);
    if (field.name === "file") [values.columns, values.worksheets, form.outline] = [[], null, null];
    const given = study.fields.filter((each) => each.kind === "config" || isGiven(each, values[each.name]));
    remember("study", { name: study.name, values: JSON.stringify(Object.fromEntries(given.map(({ name }) => [name, values[name]]))) });
    [status, version] = [{}, version + 1];
    render();
    checkSoon();
  }

  const start = attempt(async ({ target }) => {
    target.disabled = true;
    go("job", await post("studies/start", request()).finally(render));
  });

  function render() {
    const fields = (areRare) => study.fields.filter(({ is_rare }) => is_rare === areRare).map((field) => studyField(field, form));
    show(
      root,
      h("a.back", { href: "#/studies" }, "All questions"),
      heading(study.question, study.about),
      h(
        "div.asking",
        h("div", fields(false), h("details.rare", { open: hasRareValues }, h("summary", "More options"), fields(true))),
        h("aside.launch", outlook(status), button("Start", start, { class: "primary", disabled: Boolean(status.trouble) }), status.command_line && foldedCommand(status.command_line)),
      ),
    );
  }
  render();
  check();
}

const isGiven = (field, value) => (Array.isArray(value) ? value.length > 0 : sentValue(value) !== undefined && value !== field.default);

// A study that needs several configs starts with the variant, against its parent.
function firstValues({ fields }, query, variants) {
  const ref = query.get("ref") ?? usualVariant(variants);
  const configs = fields.filter(({ kind }) => kind === "config");
  const parent = variants.find((each) => each.ref === ref && ref !== "retail")?.parent;
  const first = (field) => {
    if (field.kind === "assignment") return [];
    if (field.kind !== "config") return field.kind === "switch" ? field.default : null;
    if (field.many) return (field.is_required ? ref !== "retail" : configs.length === 1) ? [ref] : [];
    return configs.some((each) => each.many && each.is_required) ? (parent ?? "retail") : ref;
  };
  try {
    const given = JSON.parse(query.get("values"));
    return Object.fromEntries(fields.map((field) => [field.name, given?.[field.name] ?? first(field)]));
  } catch {
    throw new Refusal("This address is cut short or mistyped.");
  }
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
