"""`cellsim serve`, on loopback, with a stand-in for a site."""

import gzip
import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest

from cellsim.cli import main
from tests.browser.driver import free_port, serving

RUNTIME = os.urandom(1000) * 9000


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served") / "site"
    (folder / "pyodide").mkdir(parents=True)
    for name in ("index.html", "a.js", "a.mjs", ".cellsim.json", "../marks.csv"):
        (folder / name).write_text(name)
    (folder / "pyodide/a.wasm").write_bytes(RUNTIME)
    (folder / "link").symlink_to(folder.parent / "marks.csv")
    return folder


@pytest.fixture(scope="module")
def get(folder):
    port = free_port()

    def get(path, **headers):
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        connection.request("GET", path, headers={"Accept-Encoding": "gzip", **headers})
        with connection.getresponse() as response:
            return response, response.read()

    command = [sys.executable, "-c", "from cellsim.cli import main; main()", "serve", str(folder)]
    with serving([*command, f"--port={port}", "--host=127.0.0.1"], f"http://127.0.0.1:{port}"):
        yield get


def test_thirty_visits_get_the_right_types_compressed(get):
    with ThreadPoolExecutor(30) as pool:
        visits = list(pool.map(get, ["/pyodide/a.wasm"] * 30))
    assert all(len(body) < 1e6 and gzip.decompress(body) == RUNTIME for _response, body in visits)
    headers = visits[0][0].headers
    assert headers["Content-Type"] == "application/wasm"
    assert {get(name)[0].headers["Content-Type"] for name in ("/a.js", "/a.mjs")} == {
        "text/javascript"
    }
    assert get("/pyodide/a.wasm", **{"If-None-Match": headers["Etag"]})[0].status == 304
    assert gzip.decompress(get("/")[1]) == b"index.html"


@pytest.mark.parametrize(
    "path",
    ["/../marks.csv", "/%2e%2e/marks.csv", "/..%5cmarks.csv", "/link", "/.cellsim.json", "/%00"],
)
def test_nothing_outside_the_site_is_served(get, path):
    assert get(path)[0].status == 404


def test_no_site_and_a_port_in_use_are_named(folder):
    with pytest.raises(SystemExit, match="is not a site"):
        main(["serve", str(folder.parent), "--host=127.0.0.1"])
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit, match="in use"):
        main(["serve", str(folder), f"--port={taken.getsockname()[1]}", "--host=127.0.0.1"])
