"""An independent solver in exact fractions, written from the rules. It shares no code with the product."""

from fractions import Fraction

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1), (0, 0)]


def exact(number):
    return Fraction(str(number))


class Oracle:
    def __init__(self, rows, rules, own):
        self.gamma = exact(rules.gamma)
        self.cells = [(r, c) for r, row in enumerate(rows) for c, letter in enumerate(row) if letter != "#"]
        self.actions = range(5 if rules.stay else 4)
        by_letter = {".": rules.r_step, "T": rules.r_target, "G": rules.r_target}
        pay = {
            (r, c): exact(own.get((r, c), by_letter.get(rows[r][c], rules.r_forbidden)))
            for r, c in self.cells
        }
        slip = exact(rules.slip)
        self.outcomes = {}
        for cell in self.cells:
            for action in self.actions:
                if rows[cell[0]][cell[1]] in "GH":
                    self.outcomes[cell, action] = [(1, None, pay[cell] if rules.reward_on == "exit" else 0)]
                    continue
                odds = (
                    {4: 1}
                    if action == 4
                    else {action: 1 - slip, (action + 1) % 4: slip / 2, (action + 3) % 4: slip / 2}
                )
                self.outcomes[cell, action] = []
                for move, chance in odds.items():
                    there = (cell[0] + MOVES[move][0], cell[1] + MOVES[move][1])
                    entered = pay.get(there, exact(rules.r_boundary))
                    reward = pay[cell] if rules.reward_on == "exit" else entered
                    self.outcomes[cell, action].append((chance, there if there in pay else cell, reward))

    def q(self, values, cell, action):
        return sum(p * (r + self.gamma * values.get(there, 0)) for p, there, r in self.outcomes[cell, action])

    def evaluate(self, policy):
        """Gauss-Jordan elimination on (I − γP) v = r."""
        size = len(self.cells)
        matrix = [[Fraction(i == j) for j in range(size)] + [Fraction(0)] for i in range(size)]
        for i, cell in enumerate(self.cells):
            for p, there, r in self.outcomes[cell, policy[cell]]:
                matrix[i][size] += p * r
                if there is not None:
                    matrix[i][self.cells.index(there)] -= self.gamma * p
        for i in range(size):
            matrix[i] = [x / matrix[i][i] for x in matrix[i]]
            for j in range(size):
                if j != i and matrix[j][i]:
                    matrix[j] = [x - matrix[j][i] * y for x, y in zip(matrix[j], matrix[i], strict=True)]
        return {cell: matrix[i][size] for i, cell in enumerate(self.cells)}

    def iterates(self, j, start, in_place):
        """Yields (v_k, π_k, best actions) from k = 0. j is None for exact evaluation."""
        policy = dict.fromkeys(self.cells, 4 if 4 in self.actions else 0)
        values = self.evaluate(policy) if start == "policy_value" else dict.fromkeys(self.cells, Fraction(0))
        self.too_close = set()  # cells that have had a gap which floating point may call a tie
        best, improves = {cell: [action] for cell, action in policy.items()}, start != "policy_first"
        while True:
            yield dict(values), dict(policy), dict(best)
            for sweep in range(j or 1):
                read = values if in_place else dict(values)
                for cell in self.cells:
                    if sweep == 0 and improves:
                        q = [self.q(read, cell, action) for action in self.actions]
                        best[cell] = [action for action in self.actions if q[action] == max(q)]
                        if any(0 < max(q) - each < 1e-11 for each in q):
                            self.too_close.add(cell)
                        policy[cell] = policy[cell] if policy[cell] in best[cell] else best[cell][0]
                    values[cell] = self.q(read, cell, policy[cell])
            if j is None:
                values = self.evaluate(policy)
            improves = True

    def optimal(self):
        previous = None
        for values, _, _ in self.iterates(None, "policy_value", False):
            if values == previous:
                break
            previous = values
        return values
