"""Whose policy a text is: the service's name, and its site's domain as its id."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple
from urllib.parse import urlsplit

from publicsuffixlist import PublicSuffixList

from .document import Document

OPENING = 2500  # A policy names its service within this many characters.
FIRST_LINES = 300  # characters
MAX_HOSTS = 30
WRITTEN_HOST = re.compile(r"(@|https?://|\bwww\.)([a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,5})", re.I)
ADDRESS = re.compile(r"(?:https?://\S+|[a-z0-9-]+(?:\.[a-z0-9-]+)+(?:/\S*)?)")
NAME = r"((?:[A-Z][\w&.-]{0,30} ){0,3}[A-Z][\w&.-]{0,30}?)"
COMPANY = r"(?:,? (?:Inc|LLC|Ltd|Limited|GmbH|Corp|Corporation|AG|B\.V|PBC)\.?)"
NAMING_PHRASES = (
    re.compile(
        rf"(?m)^(?:# )?{NAME}(?:['’]s)? (?i:privacy (?:policy|notice|statement)(?! (?!for|and)\w))"
    ),
    re.compile(rf"(?m)^(?:# )?(?i:privacy (?:policy|notice|statement) (?:for|of)) {NAME}$"),
    re.compile(rf"(?<!, )\b{NAME}{COMPANY}?,? \([^()]{{0,60}}?[\"“‘'][Ww]e\b"),
    re.compile(rf"\bAt {NAME}, we\b"),
)
NOT_A_NAME = {
    *("the", "this", "our", "your", "global", "general", "online", "website", "full", "us"),
    *("privacy", "policy", "notice", "data", "customer", "user", "california", "u.s.", "app"),
    *("introduction", "to", "gdpr", "ccpa", "brand", "company", "cookie", "consumer", "new"),
    *("corporation", "group"),
}


class Service(NamedTuple):
    name: str  # blank if the text does not tell
    domain: str | None


def identify(document: Document, given: str = "", address: str = "") -> Service:
    """`given` is the user's name for the service, and `address` is where the page was found.

    A name of the user's own makes a service of its own, so one site can have several policies.
    """
    if ADDRESS.fullmatch(given) and site_domain(given):
        given, address = "", given
    domain = site_domain(address or document.address) or _own_domain(document)
    name = _spelling(domain, document) if domain else ""
    name = name or _name_in_words(document.text) or domain or ""
    if given and given.casefold() != name.casefold():
        return Service(given, site_domain(address))
    return Service(given or name, domain)


def site_domain(address: str) -> str | None:
    """The domain that a site's owner registered: `bbc.co.uk` for `https://www.bbc.co.uk/news`."""
    try:
        host = urlsplit(address if "//" in address else f"//{address}").hostname
    except ValueError:
        return None
    if not host or re.fullmatch(r"[\d.]+|.*:.*", host):  # An IP address stands for itself.
        return host
    domain: str | None = _public_suffixes().privatesuffix(host)
    return domain


@cache
def _public_suffixes() -> PublicSuffixList:
    return PublicSuffixList(accept_encoded_idn=False)


def _own_domain(document: Document) -> str | None:
    """Of the sites that the text points to, the one that it is about.

    Policies point to many other companies, so a domain counts only if the text opens with its
    name. Of those, one that takes the policy's e-mail comes first.
    """
    written = "\n".join([document.text, *(link.url for link in document.links)])
    found = WRITTEN_HOST.findall(written)
    hosts = Counter(host.lower() for _, host in found)
    takes_mail = {site_domain(host) for host in {host for sign, host in found if sign == "@"}}
    domains: Counter[str] = Counter()
    for host, times in hosts.most_common(MAX_HOSTS):
        if domain := site_domain(host):
            domains[domain] += times
    opening = f"{document.title}\n{document.text[:OPENING]}"
    own_name = _name_in_words(document.text)
    scores = {}
    for domain, times in domains.items():
        pattern = _name_pattern(domain)
        mentions = len(pattern.findall(opening))
        is_named = bool(pattern.search(own_name))
        leads = mentions > 2 and not own_name and pattern.search(opening, 0, FIRST_LINES)
        if is_named or leads or (mentions and domain in takes_mail):
            scores[domain] = (is_named, mentions, domain in takes_mail, times)
    return max(scores, key=scores.__getitem__, default=None)


def _name_pattern(domain: str) -> re.Pattern[str]:
    """Matches "Home Depot" for homedepot.com."""
    letters = domain.split(".")[0].replace("-", "")
    return re.compile(r"\b" + r"[ .'’-]?".join(map(re.escape, letters)) + r"\b", re.I)


def _spelling(domain: str, document: Document) -> str:
    """The domain's name as the text most often writes it, outside of addresses."""
    text = "\n".join([document.site_name, document.title, document.text[: 10 * OPENING]])
    spellings = Counter(name for name in _name_pattern(domain).findall(text) if not name.islower())
    return max(spellings, key=spellings.__getitem__, default="")


def _name_in_words(text: str) -> str:
    for phrase in NAMING_PHRASES:
        for found in phrase.finditer(text[:OPENING]):
            name = re.sub(rf"{COMPANY}$", "", found[1])
            words = [word for word in name.split() if word.casefold() not in NOT_A_NAME]
            if words and " ".join(words) in name:
                return " ".join(words)
    return ""
