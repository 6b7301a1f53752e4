"""One iteration's values and policy as a LaTeX table that needs no packages."""

from explorer.model.mdp import MDP, Floats, Integers
from explorer.solver.bellman import UNIFORM
from explorer.text import figure

_ARROWS = (r"\uparrow", r"\rightarrow", r"\downarrow", r"\leftarrow", r"\circ")
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # After a line break, these two would be read as its options.
        "[": "{[}",
        "*": "{*}",
    }
)


def latex_table(mdp: MDP, values: Floats, policy: Integers, title: str) -> str:
    numbers, chosen = [_number(value) for value in values.tolist()], policy.tolist()
    if mdp.is_grid:
        height, width = mdp.shape
        cells = [r"\rule{1.5ex}{1.5ex}"] * (height * width)
        exits = set(mdp.exits.tolist())
        for s, cell in enumerate(mdp.cells.tolist()):
            arrow = "" if s in exits else r"\;\ast" if chosen[s] == UNIFORM else rf"\;{_ARROWS[chosen[s]]}"
            cells[cell] = f"${numbers[s]}{arrow}$"
        rows = [cells[r * width : (r + 1) * width] for r in range(height)]
    else:
        rows = [["$s$", "$v(s)$", r"$\pi(s)$"]]
        for s, name in enumerate(mdp.states):
            action = r"$\ast$" if chosen[s] == UNIFORM else mdp.actions[s][chosen[s]].translate(_ESCAPES)
            rows.append([name.translate(_ESCAPES), f"${numbers[s]}$", action])
    return "\n".join(
        [
            f"% {title}",
            r"\begin{tabular}{|" + "c|" * len(rows[0]) + r"} \hline",
            *(" & ".join(row) + r" \\ \hline" for row in rows),
            r"\end{tabular}",
            "",
        ]
    )


def _number(value: float) -> str:
    mantissa, _, exponent = figure(value).replace("−", "-").partition("e")
    return rf"{mantissa} \times 10^{{{exponent}}}" if exponent else mantissa
