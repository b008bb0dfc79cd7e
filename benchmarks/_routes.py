"""Calls every page and endpoint of a running server, on a folder from `_sizes.build`."""

import base64
import html
import json
import re
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import requests
from _timing import serving

from leeway import StoredAssistant
from leeway.assistant.site_check import question_id, read_site
from leeway.assistant.storage.hub import Hub
from leeway.labeling_ui.app import create_app
from leeway.policies.reading import EXAMPLES

TERMS = {"service": "Grid", "purpose": "grid_planning", "data": ["electricity_usage", "name"]}


class Visitor:
    """Follows redirects itself, so that each request's time goes to its own route."""

    def __init__(self, link: str, me: StoredAssistant) -> None:
        self.site, self.session = link.partition("/?")[0], requests.Session()
        self.session.trust_env = False
        self.session.headers["Authorization"] = f"Bearer {Hub(me.db).issue()}"
        self.routes, self.seconds = create_app(me.db).url_map, defaultdict(list)
        self.csrf = ""
        self.get(link)

    def call(self, method: str, address: str, **options) -> requests.Response:
        self.path = address.removeprefix(self.site)
        start = time.perf_counter()
        reply = self.session.request(
            method, self.site + self.path, allow_redirects=False, **options
        )
        rule, _ = self.routes.bind("").match(urlsplit(self.path).path, method, return_rule=True)
        self.seconds[f"{method} {rule.rule}"].append(time.perf_counter() - start)
        assert reply.ok, (
            f"{method} {self.path}: {reply.text.partition('<main')[2][:500] or reply.text}"
        )
        if reply.is_redirect:
            return self.get(reply.headers["Location"])
        if reply.headers.get("Content-Type", "").startswith("text/html"):
            self.page = reply.text
            self.csrf = self.field("csrf_token") or self.csrf
        return reply

    def get(self, *addresses: str) -> requests.Response:
        return [self.call("GET", address) for address in addresses][-1]

    def post(self, address: str, upload: Path | None = None, **fields) -> requests.Response:
        files = upload and {"file": (upload.name, upload.read_bytes())}
        return self.call("POST", address, data={"csrf_token": self.csrf, **fields}, files=files)

    def find(self, pattern: str) -> str:
        return html.unescape(next(iter(re.findall(pattern, self.page)), ""))

    def field(self, name: str) -> str:
        return self.find(f'name="{name}" value="([^"]*)"')

    def left_out(self) -> set[str]:
        rules = self.routes.iter_rules()
        every = {f"{m} {rule.rule}" for rule in rules for m in rule.methods - {"HEAD", "OPTIONS"}}
        return every - self.seconds.keys()


def as_person(you: Visitor, folder: Path) -> None:
    you.get("/static/style.css", "/start", "/rules", "/check", "/answer")
    you.post("/answer", policy=you.field("policy") or json.dumps(TERMS), answer="no")
    you.post(you.find(r"/answer/undo/\d+"))
    you.get("/inbox", "/inbox?page=1")
    you.post("/inbox", policy=you.field("policy"), answer="no")
    you.post(you.find(r"/inbox/undo/\d+"))
    you.post("/inbox/seen")
    you.get("/results", "/results/decisions.csv", "/results?by=policy")
    you.post("/results", policy=you.field("policy"), answer="no")
    you.post("/check/file", folder / "policies")
    you.post("/check/form", **TERMS)
    you.post("/check/file", text="purpose,data,retention_days\nresearch,weight,30\n")
    you.post("/check/name", service="App", file=you.field("file"))
    you.post("/check/examples")
    you.post("/results/remove", source="Examples")
    you.post("/rules/limit", data="location")
    rule = you.field("rule")
    you.get(f"/rules/edit?rule={rule}")
    you.post("/rules/remove", rule=rule)
    you.post("/rules/withdraw")
    you.post("/rules/dismiss", belief=you.field("belief"))
    you.post("/rules/restore")
    you.post("/rules/adopt", belief=you.field("belief"))
    you.post("/start/preset", name="everyday")
    you.post("/preset", name="everyday")
    you.get("/rules/models")
    you.post("/start/caution", caution="careful")
    you.get("/history", "/history?verdict=ask")
    you.post(you.find(r"/history/\d+"), answer="no")
    you.get("/data/export", "/data")
    you.post(you.find(r"/data/answers/\d+"), answer="maybe")


def as_policy_reader(you: Visitor, folder: Path) -> None:
    you.post("/check/file", folder / "prose.md", service="Other")
    you.post("/check/file", folder / "prose.md", service="Written")
    you.post("/policy/confirm", service="Written", reading=you.field("reading"), confirmed="yes")
    you.get(you.find(r'/policy/sentence/[^"]+'))
    you.post(you.path, purposes="analytics")
    you.get("/policy/compare?service=Written&other=Other")

    def api(method: str, path: str, body: object = None) -> dict:
        address = f"/api/v1/people/1/prose{path}?service=Other"
        return you.call(method, address, json=body).json()

    sentence = api("GET", "/sentences")["sentences"][0]["id"]
    api("PUT", f"/sentences/{sentence}", {"purposes": ["analytics"]})
    api("DELETE", f"/sentences/{sentence}")
    api("POST", "/confirm", {"reading": api("GET", "")["reading"]})


def as_sharer(you: Visitor, folder: Path) -> None:
    you.get("/share")
    you.post("/share/sample")
    you.post("/share", folder / "home.csv")
    held = you.path
    you.post(f"{held}/read")
    you.post(
        f"{held}/terms",
        service="Grid",
        purpose="grid_planning",
        retention_days="30",
        third_party="no",
    )
    you.get(f"{held}/other?transform=mask")
    you.get(f"{held}/noise?setting=mask")
    you.post(f"{held}/download", setting="summarize level=3")
    you.post(f"{held}/forget")


def as_extension(you: Visitor, folder: Path) -> None:
    headers = {"Origin": "chrome-extension://leeway"}

    def call(route: str, **body) -> dict:
        return you.call("POST", f"/api/extension/{route}", json=body, headers=headers).json()

    asked = call("pair")
    headers["Authorization"] = f"Bearer {asked['token']}"
    you.get(asked["page"])
    you.post(asked["page"])
    revoke = you.find(r"/extension/browsers/\d+/revoke")
    call("site", site="shop.example")
    call("banner", categories=[{"names": ["analytics"]}, {"names": ["marketing"]}])
    text = b"Privacy Policy\n\nWe use your email address to prevent fraud."
    page = {"site": "shop.example", "content": base64.b64encode(text).decode()}
    call("check", **page)
    you.get(call("page", **page)["page"])
    call("keep", **page)
    [policy] = read_site(page["site"], text).policies
    call("answer", **page, question=question_id(policy), answer="no")
    you.post(revoke)


def as_hub(you: Visitor, folder: Path) -> None:
    def api(method: str, path: str, body: object = None, **options) -> requests.Response:
        return you.call(method, f"/api/v1/people{path}", json=body, **options)

    you.get("/api/v1/openapi.json")
    for path in ("", "/1", "/1/question", "/1/policies", "/1/history", "/1/events"):
        api("GET", path)
    for path in ("/1/vocabulary", "/1/presets"):
        api("GET", path)
    copy = api("POST", "/import?name=copy", data=api("GET", "/1/export").content).json()["id"]
    api("POST", f"/{copy}/presets", {"name": "guarded"})
    api("DELETE", f"/{copy}")
    api("POST", "/1/rules", {"limit": {"service": "Nobody"}})
    api("DELETE", f"/1/rules/{api('GET', '/1/rules').json()['rules'][-1]['id']}")
    api("POST", "/1/decide", TERMS | {"retention_days": 1})
    api("POST", "/1/decide-batch", {"policies": [TERMS | {"reward": n} for n in range(100)]})
    api("POST", "/1/recommend", TERMS)
    api("POST", "/1/answers", {"policy": TERMS, "answer": "maybe"})
    api("DELETE", f"/1/answers/{api('GET', '/1/answers').json()['answers'][0]['id']}")
    api("POST", "/1/decide-batch", {"policies": [{"purpose": name} for name in ("one", "two")]})
    question = api("GET", "/1/inbox").json()["questions"][0]
    api("POST", "/1/inbox", {"policy": question["policy"], "answer": "no"})
    question = api("GET", "/1/inbox").json()["questions"][0]
    api("POST", f"/1/inbox/{question['id']}", {"answer": "no"})
    api("POST", "/1/acknowledge", {})
    api("GET", "/1/suggestions")
    believed = api("GET", "/1/beliefs").json()["beliefs"]
    for belief in [one for one in believed if one["preference"] or one["limit"]][:1]:
        api("DELETE", f"/1/beliefs/{belief['id']}")
        api("POST", f"/1/beliefs/{belief['id']}/adopt")
    decision = api("GET", "/1/history").json()["decisions"][0]
    api("POST", f"/1/history/{decision['id']}", {"answer": "no"})
    api("PATCH", "/1", {"caution": "balanced"})
    other = f"/{api('POST', '', {'name': 'other'}).json()['id']}"
    api("POST", f"{other}/files", data=(folder / "vendors").read_bytes())
    for path in ("/services", "/services/tcf:755", "/vendors", "/tc-string?cmp_id=300"):
        api("GET", other + path)
    api("DELETE", f"{other}/services/tcf:755")
    api("PUT", f"{other}/token")
    api("DELETE", f"{other}/token")
    api("DELETE", other)


def as_researcher(you: Visitor, folder: Path) -> None:
    you.get(*(f"/studies/pilot{end}" for end in ("", "/report.html", "/data.zip", "/bonuses.txt")))
    you.get("/studies", "/surveys")
    you.post("/studies", file=(folder / "study.yaml").read_text("utf-8"))
    you.post("/surveys", file=(folder / "survey.yaml").read_text("utf-8"))
    you.post("/studies/pilot/places", places=100_000)
    join(you, "/studies/pilot")
    you.post(f"{you.path}/before")
    you.post(f"{you.path}/begin")
    you.post(you.path, step=you.field("step"), answer="yes")
    you.get(you.find(r"/p/[\w-]+/withdraw"))
    you.post(you.path)
    join(you, "/surveys/commuting")
    survey = you.path
    you.post(f"{survey}/key", key="")
    you.post(f"{survey}/level", level=0)
    you.post(f"{survey}/finish")
    you.post(f"{survey}/draw", draw="1")
    you.post(f"{survey}/report", report=[0, 0, 0])
    you.get(*(f"/surveys/commuting{end}" for end in ("", "/results.html", "/bonuses.txt")))
    you.post("/surveys/commuting/close")
    you.post("/surveys/commuting/token")
    you.get(surveyor := you.find(r"/surveyor/[\w-]+"), f"{surveyor}/results.html")


def use_an_older_list(you: Visitor) -> None:
    older = json.loads((EXAMPLES / "fictional-vendors.json").read_bytes())
    you.post("/check/file", text=json.dumps(older | {"vendorListVersion": 9999}))
    you.post("/check/file", text=json.dumps(older))
    you.post("/check/older", file=you.field("file"))


def join(you: Visitor, project: str) -> None:
    you.get(link := re.search(r"http\S+", you.post(f"{project}/links", ids="newcomer").text)[0])
    you.post(link, consent="yes")


def time_routes(folder: Path, me: StoredAssistant) -> dict[str, tuple[float, float]]:
    """The median seconds of each route's requests."""
    with serving("serve", "--db", me.db.path) as link:
        you = Visitor(link, me)
        for walk in (as_sharer, as_person, as_policy_reader, as_extension, as_hub, as_researcher):
            walk(you, folder)
        use_an_older_list(you)
        you.post("/data/delete", sure="yes")
        you.post("/data/import", folder / "export.json")
    assert not you.left_out(), f"add a request for {you.left_out()}"
    return {route: (median(seconds), 0) for route, seconds in you.seconds.items()}
