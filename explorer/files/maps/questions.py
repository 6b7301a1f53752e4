"""What can be read in two ways is asked, never guessed."""

from collections.abc import Mapping

from explorer.model import limits
from explorer.text import InputError, Phrase

Answers = Mapping[str, bool]

QUESTIONS = ("headings", "first_row", "last_row", "last_column", "step_reward")


class UnclearError(InputError):
    """``ask`` is a yes-or-no question for a person, and ``question`` its name among the answers."""

    def __init__(self, question: str, ask: Phrase) -> None:
        self.question, self.ask = question, ask
        yes, no = (f'answers={{"{question}": {answer}}}' for answer in (True, False))
        super().__init__("error.unclear", ask=ask, yes=yes, no=no)


def answer(answers: Answers, question: str, **parameters: object) -> bool:
    if question not in answers:
        raise UnclearError(question, Phrase(f"map.ask_{question}", **parameters))
    return limits.switch(f"answers[{question!r}]", answers[question])
