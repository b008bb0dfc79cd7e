"""Each model's decisions for one participant, from their learning answers alone."""

from collections.abc import Sequence

from ...assistant.assistant import Assistant
from ...common.words import sentence
from ...models import MODELS, make_model
from ...models.classifiers import import_classifier
from ...policies import ANSWERS, Answer, Policy
from .arms import ASSISTANT, OWN
from .file import StudyFile
from .protocol import Step
from .run import Prediction, Run

TREES = 100  # 500 decide hardly better, and keep a participant waiting five times as long.
ANSWER_OF_VERDICT: dict[str, Answer] = {"accept": "yes", "ask": "maybe", "reject": "no"}

Training = Sequence[tuple[Policy, Answer]]
Decided = list[tuple[Answer, str]]  # Each decision, with its reasons if they are wanted.


def predict(file: StudyFile, run: Run) -> list[Prediction]:
    """Every model's decision on each request that the participant has answered or will rate."""
    arm, training = file.arms[run.condition], run.answers("learning")
    learned = run.answered("learning")
    new = [step for step in run.steps if step.model not in (None, OWN)]
    fits = [(len(training), learned + new)]  # how many answers to learn, and which steps to decide
    if not arm.blind:  # No one answers the new requests, so the last fifth is held out as well.
        four_fifths = len(training) * 4 // 5
        fits.append((four_fifths, learned[four_fifths:]))
    predictions = []
    for size, steps in fits:
        for model in arm.models:
            decide = _by_assistant if model == ASSISTANT else _by_model
            decided = decide(file, run, model, training[:size], steps)
            for step, (decision, reasons) in zip(steps, decided, strict=True):
                is_held_out = step.request >= size
                predictions.append(Prediction(model, step.request, is_held_out, decision, reasons))
    return predictions


def _by_model(
    file: StudyFile, run: Run, name: str, training: Training, steps: list[Step]
) -> Decided:
    """A model alone decides for the answer that it finds likeliest."""
    arm = file.arms[run.condition]
    kind = name if name in MODELS else import_classifier(name, file.model_folder)
    model = make_model(kind, run.preferences, arm.vocabulary, trees=TREES)
    model.fit(training)
    decided: Decided = []
    for step, chances in zip(steps, model.chances([step.policy for step in steps]), strict=True):
        answer, reason = ANSWERS[chances.argmax()], ""
        if arm.reasons and step.model == name:
            reason = file.say(
                "model_reason", answer=file.say(answer), chance=f"{chances.max():.0%}"
            )
        decided.append((answer, reason))
    return decided


def _by_assistant(
    file: StudyFile, run: Run, name: str, training: Training, steps: list[Step]
) -> Decided:
    """The whole assistant applies the participant's rules, and asks when it is not sure."""
    arm = file.arms[run.condition]
    assistant = Assistant(
        run.preferences, limits=run.limits, vocabulary=arm.vocabulary, caution=file.caution
    )
    for policy, answer in training:
        assistant.learn(policy, answer)
    decided: Decided = []
    for step, decision in zip(steps, assistant.decide_many(s.policy for s in steps), strict=True):
        reasons = decision.reasons if arm.reasons and step.model == name else ()
        decided.append((ANSWER_OF_VERDICT[decision.verdict], "\n".join(map(sentence, reasons))))
    return decided
