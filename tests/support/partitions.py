"""Tables of hypotheses, and the areas that are drawn for them."""

import re

THREE = "Supplier:Share:Fails;Alder:50%:2%;Brant:30%:5%;Corve:20%:1%"
MONTY = "Car:Share:Goat at 3;Door 1:1/3:50%;Door 2:1/3:100%;Door 3:1/3:0"
FULLEST = "Supplier:Share" + "".join(f":Test {n}" for n in range(1, 9))
for row, share in enumerate([25, 15, 12, 10, 9, 8, 7, 6, 4, 2.5, 1, 0.5]):
    FULLEST += f";Works {chr(65 + row)}:{share}%" + "".join(
        f":{(row * 37 + n * 23) % 70 + 20}%" for n in range(8)
    )


def drawn(view):
    """The width and height of each named area, in per cent of its figure."""
    found = re.findall(r'<rect [^>]*width="([\d.]+)%" height="([\d.]+)%"[^>]*data-area="([^"]+)"', view)
    return {name: (float(width), float(height)) for width, height, name in found}
