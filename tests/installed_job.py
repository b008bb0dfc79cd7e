"""The main job, through the library, the command and the server of an installed Leeway.

It needs nothing but Leeway's own dependencies, and writes into the current folder. test_wheel.py
runs it on the wheel, and `.ci/run` on an install from git. It prints where Leeway was found.
"""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, StreamObject

import leeway
from leeway.policies.reading import EXAMPLES

COMMAND = Path(sys.executable).with_name("leeway")
SALE = "We sell your precise location to data brokers."


def write_pdf(path, sentence):
    def dictionary(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer, content = PdfWriter(), StreamObject()
    font = dictionary(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    content.set_data(f"BT /F1 12 Tf 50 700 Td ({sentence}) Tj ET".encode())
    page = writer.add_blank_page(600, 800)
    page.update(dictionary(Resources=dictionary(Font=dictionary(F1=font))))
    page.replace_contents(content)
    writer.write(path)


def use_the_library():
    me = leeway.StoredAssistant("leeway.db")
    me.use_preset("everyday")
    for _ in range(12):
        me.learn(me.assistant.next_question(), "no")
    for path in EXAMPLES.iterdir():
        assert me.decide_many(leeway.read_policies(path))
    for name in ("acme.html", "beta.pdf"):
        [decision] = me.assistant.decide_many(leeway.read_policies(name))
        assert (decision.policy.purpose, decision.rule) == ("data_sale", "hard_limit")


def use_the_command():
    line = [COMMAND, "decide", "beta.pdf", "--service", "Beta", "--db", "leeway.db"]
    printed = subprocess.check_output(line, text=True)
    assert "Beta: reject" in printed and SALE in printed, printed


def use_the_pages(link):
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def visit(address, form=None):
        with browser.open(urljoin(link, address), form and urlencode(form).encode()) as reply:
            return reply.read().decode()

    token = re.search(r'name="csrf_token" value="(.*?)"', visit(link))[1]
    form = {"csrf_token": token, "text": Path("acme.html").read_text(), "service": "Acme"}
    assert "Never for selling data" in visit("check/file", form)
    assert SALE in visit("policy?service=Beta")
    for page in ("start", "answer", "results", "history", "static/style.css"):
        assert visit(page)


def main():
    Path("acme.html").write_text(f"<!doctype html><h1>Acme Privacy Policy</h1><p>{SALE}</p>")
    write_pdf("beta.pdf", SALE)
    use_the_library()
    use_the_command()
    line = [COMMAND, "serve", "--no-browser", "--port", "0", "--db", "leeway.db"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            use_the_pages(next(line.strip() for line in server.stdout if "?token=" in line))
        finally:
            server.terminate()
    print(leeway.__file__)


if __name__ == "__main__":
    main()
