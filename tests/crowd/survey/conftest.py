import numpy as np
import pytest

from leeway.common.documents import load_yaml
from leeway.crowd.platforms import Arrival
from leeway.crowd.survey.file import SurveyFile
from leeway.crowd.survey.respondent import Respondent
from leeway.crowd.survey.store import Surveys


class Broker:
    """Creates surveys from the example file, and has people answer them."""

    def __init__(self, db):
        self.surveys, self.rng, self.tokens = Surveys(db), np.random.default_rng(1), {}

    def create(self, name="commuting", **changes):
        settings = {**load_yaml(SurveyFile.example.read_text("utf-8")), "name": name, **changes}
        project = self.surveys.create(SurveyFile.of(settings))
        self.tokens[name] = self.surveys.new_surveyor_link(project, "").rpartition("/")[2]
        return project

    def enter(self, project, who):
        participant = self.surveys.people.consent(project, Arrival(who), who)
        return Respondent(self.surveys, participant, who)

    def answer(self, project, who, level, answers=(3, 0, 1)):
        respondent = self.enter(project, who)
        respondent.pick(level)
        used = zip(respondent.design.mechanisms[level], answers, strict=True)
        respondent.send([int(m.draw(np.array(answer), self.rng)) for m, answer in used])
        return respondent

    def crowd(self, project, *sizes):
        """So many people at each level, who all answer alike."""
        return [
            self.answer(project, f"person{level}-{n}", level)
            for level, size in enumerate(sizes)
            for n in range(size)
        ]

    def now(self, respondent):
        return self.surveys.people.with_key(respondent.participant.key)


@pytest.fixture
def broker(db):
    return Broker(db)
