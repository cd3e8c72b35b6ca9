"""What a U-Build action did, in plain words."""

FACE_WORDS = {"wall": "WALL", "claw": "CLAW", "ignore": "IGNORE WALLS"}
PAWN_WORDS = {"large": "large pawn", "small1": "small pawn 1", "small2": "small pawn 2"}


def place(space: str) -> str:
    return {"home": "Home", "sorry": "the SORRY! space"}.get(space, space)


def toward(space: str) -> str:
    return "Home" if space == "home" else f"to {place(space)}"
