"""The run.json of releases 1.0 and 1.1, brought to today's format. The tables here describe those releases for good.

They kept the request only as a command line, and the answer only in report.html.
"""

import ast
import html
import re
import shlex
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any

from sim.disk import is_inside
from sim.run_file.seal import digest

Data = dict[str, Any]

# By command: the field of its first argument, and that of all further ones.
_ONE_CONFIG = "config", None
_ARGUMENTS = {
    "compare": ("baseline", "variants"),
    "layouts": ("config", "others"),
    "playtests": ("file", "variants"),
    "review": (None, "variants"),
}
_FIELDS = {"set": "sets", "plugin": "plugins", "goal": "goals", "worksheet": "worksheets"}  # else as the flag is called
_REPEATED = (*_FIELDS.values(), "vary", "require", "token_bounds")
_NAMES = ("bots", "panel_bots", "ask", "add", "remove", "freeze")
_FORMATS = ("decimal_comma", "xlsx")
_SWITCHES = (*_FORMATS, "panel", "spread", "singly", "twins")
_PANEL = ("greedy", "tactician", "expert", "aggressive", "cautious")

_OPENING = re.compile(r'<h1>([^<]*)</h1>\s*<div class="answer">(.*?)</div>', re.DOTALL)
_MOST_READ = 2**20  # characters of a page


def migrated(data: Data, folder: Path) -> Data:
    line, command, details = data["command_line"], data["command"], dict(data["details"])
    typed = _from_python(line, data["variants"]) if line.startswith("sim.") else _from_shell(line, command)
    implied = {name: value for name, value in _defaults(data, typed).items() if value and name not in typed}
    request = {name: value for name, value in (typed | implied).items() if name not in _FORMATS}
    request.update(seed=data["seed"], tolerance=data["tolerance"], sets=details.pop("sets", typed.get("sets", [])))
    of_sets = f"All of this is with --set {', '.join(request['sets'])}."  # today's reports say this by themselves
    question, answer = _question_and_answer(folder)
    return data | {
        "command_line": _extended(line, implied),
        "request": request,
        "configs": _configs(data, request),
        "question": question,
        "answer": answer,
        "details": details,
        "cautions": [{"code": "text", "text": text} for text in data["cautions"] if text != of_sets],
    }


def _defaults(data: Data, typed: Data) -> Data:
    """What was used where the command did not say. Later releases would choose otherwise."""
    command, players = data["command"], list(data["bots"])
    seated = data["variants"][0]["bots"] if data["variants"] else players * (len(players) == 1)
    own_bots = {"ladder": players, "playtests": ["club", "tactician"], "review": ["club"], "train": players[:1]}
    return {
        "config": "base" if _ARGUMENTS.get(command, _ONE_CONFIG)[0] == "config" else None,
        "bots": list(dict.fromkeys(own_bots.get(command, seated))),
        "panel_bots": list(_PANEL) if typed.get("panel") else None,
        "tolerance": data["tolerance"],
    }


def _extended(line: str, implied: Data) -> str:
    """So that the command still makes the same run."""
    if line.startswith("sim."):
        return line[:-1] + "".join(f", {name}={value!r}" for name, value in implied.items()) + ")"
    added = ""
    for name, value in implied.items():
        text = ",".join(value) if name in _NAMES else str(value)
        added += f" --{name.replace('_', '-')}" * (name != "config")
        added += f" {text}" if re.fullmatch(r"[\w.,-]+", text) else f" {shlex.quote(text)}"
    flags, mark, arguments = line.partition(" -- ")
    return flags + added + mark + arguments


def _from_shell(line: str, command: str) -> Data:
    """Numbers other than plain whole ones stay as they were typed, which a request reads too."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escapedquotes = True, "", ""  # "\\server\file" is as it stands
    words, arguments = iter([word for word in lexer if word != "--"][2:]), []
    request: Data = {}
    for word in words:
        if not word.startswith("--"):
            arguments.append(word)
        else:
            flag, equals, value = word[2:].partition("=")
            name = _FIELDS.get(flag, flag.replace("-", "_"))
            value = value if equals or name in _SWITCHES else next(words, "")
            if name in _REPEATED:
                request.setdefault(name, []).append(value)
            elif name in _NAMES:
                request[name] = [each.strip() for each in value.split(",")]
            else:
                request[name] = True if name in _SWITCHES else int(value) if value.isdecimal() else value
    first, further = _ARGUMENTS.get(command, _ONE_CONFIG)
    if first and arguments:
        request[first] = arguments.pop(0)
    return request | ({further: arguments} if further else {})


def _from_python(call: str, variants: list[Data]) -> Data:
    """A config that was in no file stands there by its name, and its rules are among the variants."""
    rules = {each["config"]["name"]: {"builtin": each["builtin"], "config": each["config"]} for each in variants[::-1]}
    for name in sorted(rules, key=len, reverse=True):
        call = call.replace(f"<the config {name}>", repr(rules[name]))
    renamed = repr(rules[variants[0]["config"]["name"]] if variants else None)  # by --set name=
    call = re.sub(r"(?<=[=\[ ])<the config .*?>(?=[,)\]])", lambda _: renamed, call)
    with suppress(SyntaxError, ValueError):  # the run opens even if a name has spoilt the call
        if isinstance(parsed := ast.parse(call, mode="eval").body, ast.Call):
            return {str(each.arg): ast.literal_eval(each.value) for each in parsed.keywords}
    return {"config": None}


def _configs(data: Data, request: Data) -> list[Data]:
    """A study that takes several configs played each of them first; any other began with the one that it was given."""
    first, further = _ARGUMENTS.get(data["command"], _ONE_CONFIG)
    variants = data["variants"] if further else data["variants"][:1]
    names = dict.fromkeys(each["config"]["name"] for each in variants if each["stage"] == variants[0]["stage"])
    given = [request.get(first or "")] * (first not in (None, "file")) + request.get(further or "", [])
    paths = [each if isinstance(each, str) else None for each in given]
    if len(paths) == len(names) and (data["command"] != "playtests" or len(names) == 1):  # a sheet has its own order
        return [{"name": name, "path": path} for name, path in zip(names, paths, strict=True)]
    by_stem = {PureWindowsPath(path).stem: path for path in paths if path}
    return [{"name": name, "path": by_stem.get(name)} for name in names]


def _question_and_answer(folder: Path) -> tuple[str, list[str]]:
    page, folder = folder.resolve() / "report.html", folder.resolve()
    with suppress(OSError):
        if is_inside(page, folder) and page.is_file():
            with page.open(encoding="utf-8", errors="replace") as file:
                opening = _OPENING.search(file.read(_MOST_READ))
            if opening:
                sentences = re.findall(r"<p[^>]*>([^<]*)</p>", opening[2])
                return html.unescape(opening[1]), list(map(html.unescape, sentences))
    return "", []


# Release 1.0 wrote no seal, so its file is held against itself. In a shape, the key `str` stands for every key.
_RUN = {"id": str, "name": str, "command_line": str, "finished": bool, "files": [str], "cautions": [str], "seed": int}
_SEARCH = {"goals": [str], "skipped": dict}
_DETAILS: dict[str, Data] = {
    "run": {"panel": list},
    "compare": {"panel": list},
    "sweep": {"panel": list, "points": dict, "varied": list, **_SEARCH},
    "tune": {"winner": str | None, "sizes": {str: [int | float]}, "grid": int, "spent": int, **_SEARCH},
    "layouts": {"every_deal": bool, "picks": {"fairest": [str], "first": [str], "second": [str]}},
    "ladder": {},
}
_BUILTINS = ("base", "retail", "big-board", "child-handicap", "more-fishermen", "shark", "short-race")
_RULES = ("board", "fish", "tokens", "token_effects", "turn", "rules", "win")


def is_consistent(data: Data) -> bool:
    """Whether release 1.0 could have written it. A missing key or a wrong type may raise instead."""
    variants, details = data["variants"], _DETAILS[data["command"]]
    return (
        data["format_version"] == 1
        and _has(data, _RUN)
        and "sets" not in data["details"]  # which release 1.1 wrote, with a seal
        and (0 < data["tolerance"] < 1 if "--tolerance" in data["command_line"] else data["tolerance"] == 0.02)
        and all(_names_its_games(data, variant) for variant in variants)
        and sum({each["store"]: each["games_done"] for each in variants}.values()) == data["games_done"]
        and (not data["finished"] or (_has(data["details"], details) and _is_complete(data)))
    )


def _has(value: Any, shape: Any) -> bool:
    if isinstance(shape, dict):
        return all(_has(value[key], shape.get(key, shape.get(str))) for key in (value if str in shape else shape))
    if isinstance(shape, list):
        return isinstance(value, list) and all(_has(item, shape[0]) for item in value)
    return isinstance(value, shape)


def _names_its_games(data: Data, variant: Data) -> bool:
    """Its folder in the store is named after its rules, bots, seed and deals."""
    config, bots = variant["config"], variant["bots"]
    rules = {key: config[key] for key in _RULES if key in config}
    match = [data["engine_version"], rules, [data["bots"][bot] for bot in bots], data["seed"]]
    names = [config["name"], f"{config['name']} [{bots[0]}]", " vs ".join(bots), *variant["layouts"]]
    return (
        digest([*match, variant["stage"], variant["layouts"], variant["traced"]])[:16] == variant["store"]
        and variant["name"] in names
        and variant["builtin"] in _BUILTINS
    )


def _is_complete(data: Data) -> bool:
    """Every variant has its games, and the details tell of just these variants."""
    variants, details = data["variants"], data["details"]
    configs = {each["config"]["name"]: each["config"] for each in variants}
    points, sizes = details.get("points", {}), {(each["stage"], each["games"]) for each in variants}
    settings = {*details.get("varied", ()), *(key for point in points.values() for key in point)}
    named = [details.get("winner"), *(deal for deals in details.get("picks", {}).values() for deal in deals)]
    return (
        variants[0]["stage"] == "main"
        and all(type(each["games"]) is int and 1 <= each["games"] <= each["games_done"] for each in variants)
        and (data["command"] in ("tune", "layouts") or len(sizes) == len(dict(sizes)))
        and set(named) <= {None, *(each["name"] for each in variants if each["stage"] == "confirm")}
        and set(details.get("panel", ())) <= {each["bots"][0] for each in variants}
        and set(list(configs)[1:]) <= set(details.get("points", configs))
        and all(len(details["sizes"][name]) == 2 for name in configs if "sizes" in details)
        and [] not in (details.get("goals"), *details.get("picks", {}).values())
        and all(
            point[key] == configs[name]["tokens"].get(key.removeprefix("tokens."), 0) or key in details["varied"]
            for name, point in points.items()
            for key in settings
        )
    )
