"""Each legal action as the picks that a person makes for it: spaces on the board, and buttons with words."""

from typing import Any

_ANSWERS = {
    "grow:yes": "Grow",
    "grow:no": "Stay as it is",
    "pie:keep": "Keep my side",
    "pie:swap": "Swap sides",
}
_WAYS = {"left": "Turn it anticlockwise", "right": "Turn it clockwise"}


def picks(action: str) -> list[dict[str, Any]]:
    if action in _ANSWERS:
        return [{"words": _ANSWERS[action]}]
    match action.split(":"):
        case [step]:
            return [{"space": space} for space in step.split("-")]
        case ["spin", corner, way]:
            return [{"space": corner, "is_tile": True}, {"words": _WAYS[way]}]
        case ["use", token, space]:
            return [{"words": f"Use {token}"}, {"space": space}]
        case ["place" | "hook" | "pick" | "move", space]:
            return [{"space": space}]
    return [{"words": action}]
