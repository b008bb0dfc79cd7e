import lzma
from collections import Counter

import pytest

from leeway.common.errors import LeewayError
from leeway.datasets.published import read_dataset
from leeway.policies import Policy

SPA = """person_id,question_id,data_type,recipient_kind,recipient,purpose,condition,answer
1,Q1_1,contacts,person,parents,help_user,none,5
1,Q2_1,contacts,organisation,advertisers,ads,anonymous,2
1,Q2_2,contacts,organisation,assistant_provider,none,none,3
"""


def test_agent_permissions_has_the_rows_of_its_paper(shared):
    path = shared / "decisions" / "agent_permissions.csv.xz"
    dataset = read_dataset(path)
    answers = [pair for person in dataset.people for pair in person.answers]
    assert Counter(answer for _, answer in answers) == {"yes": 5244, "no": 2319}
    assert not any(dataset.vocabulary.unknown(policy) for policy, _ in answers)
    assert sum(len(one.answers) for one in read_dataset(path, all_answers=True).people) == 16512


def test_spa_norms_keeps_organisations_and_groups_by_block(tmp_path):
    (path := tmp_path / "spa.csv.xz").write_bytes(lzma.compress(SPA.encode()))
    (person,) = read_dataset(path).people
    ads = Policy("advertisers", "ads", {"contacts"}, None, True, {"condition": "anonymous"})
    assert person.answers[0] == (ads, "no")
    assert (person.answers[1][0].third_party, person.answers[1][1]) == (False, "maybe")
    assert person.groups == ["Q2", "Q2"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lzma.compress(SPA.encode())[:-20], "a compressed file that is damaged"),
        (SPA.replace(",3\n", ",7\n").encode(), "line 4: '7' is not an answer"),
        (SPA.replace("organisation", "person").encode(), "holds none of the rows"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, content, message):
    (path := tmp_path / "bad").write_bytes(content)
    with pytest.raises(LeewayError, match=message):
        read_dataset(path)


def test_a_study_that_was_saved_again_keeps_its_rows(tmp_path):
    path = tmp_path / "spa.csv"
    path.write_text(
        "person_id,question_id,recipient,recipient_kind,purpose,data_type,condition,answer\n"
        "p1,Q1_1,an advertiser,Organisation,ads,music,,5.0\n"
    )
    (person,) = read_dataset(path).people
    assert [answer for _, answer in person.answers] == ["yes"]
