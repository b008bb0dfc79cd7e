"""Servers on loopback, and many light browsers that answer them at once."""

import asyncio
import html
import os
import random
import re
import signal
import socket
import subprocess
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Self

import aiohttp
from yarl import URL

from leeway.policies import ANSWERS

HOST, AT_ONCE = "127.0.0.1", 50
HIDDEN = re.compile(r'type="hidden" name="(\w+)" value="([^"]*)"')
ASSETS = re.compile(r'<(?:script|link)[^>]*?(?:src|href)="(/[^"]+\.(?:js|css)[^"]*)"')
INLINE = re.compile(r"<(script|style)[^>]*>(.*?)</\1>", re.S)


class Tab:
    """One participant's browser."""

    def __init__(self, session: aiohttp.ClientSession) -> None:
        self.session, self.url, self.page = session, URL(), ""

    async def open(self, url: str | URL, form: dict[str, str] | None = None) -> Self:
        async with self.session.request("POST" if form else "GET", url, data=form) as reply:
            self.url, self.page = reply.url, await reply.text()
        return self

    def form(self, **fields: str) -> dict[str, str]:
        return dict(HIDDEN.findall(self.page)) | fields

    async def answer(self, times: int, rng: random.Random) -> None:
        for _ in range(times):
            await self.open(self.url, self.form(answer=rng.choice(ANSWERS)))

    async def join(self, link: str) -> Self:
        await self.open(link)
        await self.open(self.url, self.form(consent="yes"))
        return await self.open(f"{self.url}/begin", self.form())

    async def weight(self) -> float:
        """The page's script and style, in KB before compression."""
        size = sum(len(body.encode()) for _, body in INLINE.findall(self.page))
        for path in set(ASSETS.findall(self.page)):
            async with self.session.get(self.url.join(URL(html.unescape(path)))) as reply:
                size += len(await reply.read())
        return size / 1000


@asynccontextmanager
async def tabs(count: int) -> AsyncIterator[list[Tab]]:
    def session() -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(keepalive_timeout=2),  # oTree hangs up after 5 s
            cookie_jar=aiohttp.CookieJar(unsafe=True),  # keeps the cookies of an IP address
            raise_for_status=True,
        )

    async with AsyncExitStack() as stack:
        yield [Tab(await stack.enter_async_context(session())) for _ in range(count)]


class Server:
    """A program that listens on a free loopback port, in a process group of its own."""

    def __init__(self, command: str, program: Path, folder: Path, **env: str) -> None:
        with socket.create_server((HOST, 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://{HOST}:{self.port}"
        self.arguments = [program, *command.format(port=self.port, url=self.url).split()]
        path = f"{program.parent}{os.pathsep}{os.environ['PATH']}"
        self.folder, self.env = folder, {"PATH": path, **env}

    async def __aenter__(self) -> Self:
        with (self.folder / "log").open("a") as log:
            options: Any = {"cwd": self.folder, "env": self.env, "stdout": log, "stderr": log}
            self.process = subprocess.Popen(self.arguments, process_group=0, **options)
        for _ in range(3000):
            if self.process.poll() is not None:
                break
            with suppress(OSError), socket.create_connection((HOST, self.port)):
                return self
            await asyncio.sleep(0.02)
        await self.__aexit__()
        raise SystemExit(f"The server did not start:\n{(self.folder / 'log').read_text()}")

    async def __aexit__(self, *error: object) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


async def race(crowd: list[Tab], each: int) -> tuple[float, float]:
    """Answers per second with everyone answering at once, and the question page's weight."""
    rng, start = random.Random(0), time.perf_counter()
    await asyncio.gather(*(tab.answer(each, rng) for tab in crowd))
    return len(crowd) * each / (time.perf_counter() - start), await crowd[0].weight()
