"""The peer: a three-choice task in oTree.

oTree pins old libraries, so the first run installs it in an environment of its own, in the
user's cache folder.
"""

import subprocess
import sys
from pathlib import Path

from _load import AT_ONCE, HOST, Server, race, tabs
from platformdirs import user_cache_path

OTREE = "6.0.15"
OTREE_FILES = {
    "settings.py": """
SESSION_CONFIGS = [dict(name="task", app_sequence=["task"], num_demo_participants=1)]
SESSION_CONFIG_DEFAULTS = dict(real_world_currency_per_point=1, participation_fee=0)
LANGUAGE_CODE, REAL_WORLD_CURRENCY_CODE, USE_POINTS = "en", "USD", False
ADMIN_USERNAME, SECRET_KEY = "admin", "benchmark"
""",
    "task/__init__.py": """
from otree.api import *
class C(BaseConstants):
    NAME_IN_URL, PLAYERS_PER_GROUP, NUM_ROUNDS = "task", None, $rounds
class Subsession(BaseSubsession): pass
class Group(BaseGroup): pass
class Player(BasePlayer):
    answer = models.StringField(choices=["yes", "maybe", "no"], widget=widgets.RadioSelect)
class Ask(Page):
    form_model, form_fields = "player", ["answer"]
page_sequence = [Ask]
""",
    "task/Ask.html": "{{ block content }}Accept?{{ formfields }}{{ next_button }}{{ endblock }}",
    "_static/empty.txt": "",
}


def install_otree() -> Path:
    home = user_cache_path("leeway", appauthor=False) / f"otree-{OTREE}"
    if not (home / "bin" / "otree").exists():
        print(f"Installing oTree {OTREE} in {home}", file=sys.stderr)
        subprocess.run(["uv", "venv", "-q", "--clear", "-p", sys.executable, home], check=True)
        subprocess.run(["uv", "pip", "install", "-q", "-p", home, f"otree=={OTREE}"], check=True)
    return home / "bin" / "otree"


async def otree_speed(folder: Path, each: int) -> tuple[float, float]:
    for name, text in OTREE_FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text.replace("$rounds", str(each + 1)))
    command = f"prodserver {HOST}:{{port}}"
    otree = Server(command, install_otree(), folder, OTREE_PRODUCTION="1")
    async with otree, tabs(AT_ONCE) as crowd:
        wanted = {"session_config_name": "task", "num_participants": AT_ONCE}
        async with crowd[0].session.post(f"{otree.url}/api/sessions", json=wanted) as reply:
            link = (await reply.json())["session_wide_url"]
        for tab in crowd:
            await tab.open(link)
            assert 'name="answer"' in tab.page
        figures = await race(crowd, each)
        assert {tab.url.name for tab in crowd} == {str(each + 1)}, "oTree refused some answers"
    return figures
