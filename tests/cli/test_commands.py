"""The command line and the environment."""

import json
import re
import socket
import subprocess

import pytest

from support import contract, loads
from support.server import PROGRAM, ROOT, encode, environment, free_port


def run(*words, body=b"", **variables):
    command = [PROGRAM, *map(str, words)]
    env = environment(**variables)
    done = subprocess.run(command, input=encode(body), env=env, capture_output=True, timeout=30)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.mark.parametrize(
    "command, body",
    [("mine", loads.mine_grid(300)), ("mine", "1 2\n01\n"), ("chessboard", loads.brief())],
    ids=["json", "no solution", "contest"],
)
def test_a_command_prints_what_its_route_would(server, tmp_path, command, body):
    expected = (0, server.post(f"/{command}", body).body.decode(), "")
    (tmp_path / "request").write_bytes(encode(body))
    assert run(command, body=body) == expected
    assert run(command, tmp_path / "request", "--threads=1") == expected


def test_the_rule_flag_picks_the_rule():
    assert run("mine", "--rule", "minesweeper", body="1 2\n1?\n")[1] == "Case 1:\n.*\n"


def test_fields_are_flags_in_any_order_and_letter_case(tmp_path):
    (tmp_path / "board.csv").write_text("1,1\n1,1\n")
    for words in (["--k", "full", "{}"], ["{}", "--K=full"], ["--k=full", "--count", "--", "{}"]):
        words = [word.format(tmp_path / "board.csv") for word in words]
        status, output, error = run("chessboard", *words)
        assert (status, json.loads(output), error) == (0, {"k": 2, "count": "2"}, "")


def test_combine_joins_its_files_and_names_the_one_at_fault(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board = {"board": ["###"] * 3, "k": 3}
    parts = [run("chessboard", "--parts", 3, "--part", i, body=board)[1] for i in range(3)]
    files = {
        "unended": parts[2].strip(),
        "empty": "",
        "first": parts[0],
        "cut": "\n" + parts[1][:30],
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    whole = run("combine", "unended", "--threads=1", "empty", "-", "--", "first", body=parts[1])
    assert whole == run("chessboard", body=board)
    status, _, error = run("combine", "unended", "empty", "cut", "empty", "first")
    assert status == 2 and error.startswith("gridsolve: cut, line 2: ")
    assert "cannot read absent" in run("combine", "first", "absent", "unended")[2]


def test_notes_go_to_stderr_in_the_words_of_the_command_line():
    status, output, error = run("mine", body="1?\n??\n")
    assert status == 0 and "--rule minesweeper" in error
    assert error == f"gridsolve: note: {json.loads(output)['notes'][0]}\n"


@pytest.mark.parametrize(
    "words, body, status, says",
    [
        (["mine"], {"grid": ["x"]}, 2, "row 1, column 1"),
        (["mine"], "", 2, "The input is empty"),
        (["chessboard"], "#.#", 2, "end even a single row with a line end"),
        (["chessboard"], "#x\n##\n", 2, "--legend 'x=usable'"),
        (["chessboard", "--k", 1], {"board": ["#"], "k": 0}, 2, "the flag says 1"),
        (["chessboard", "--k", "some"], "#\n", 2, "max or any, not 'some'"),
        (["chessboard", "--rule", "cross"], "", 2, "does not take '--rule'"),
        (["mine", "--expl"], "", 2, "unknown flag '--expl'"),
        (["mine", "-x"], "", 2, "unknown flag '-x'"),
        (["mine", "/no/such/file"], "", 2, "/no/such/file"),
        (["mine", "a", "b"], "", 2, "unexpected argument 'b'"),
        (["mine", "--port", 1], "", 2, "does not take '--port'"),
        (["chessboard", "--timeout-ms", 300, "--threads", 2], loads.endless(), 3, "300 ms"),
        (["mine", "--memory-mb", 2], loads.mine_grid(1000), 3, "2 MB"),
        (["mine", "--memory-mb", 2, "/dev/zero"], "", 3, "2 MB"),
        (["solve"], "", 2, "unknown command 'solve'"),
        (["serve", "--prot", 1], "", 2, "unknown flag '--prot'"),
        (["serve", "--port"], "", 2, "must follow '--port'"),
        (["serve", "--port", 65536], "", 2, "--port must be"),
        (["serve", "--workers=0"], "", 2, "--workers must be"),
        (["mine", "--timeout-ms", 0], "", 2, "from 1, or none"),
        (["serve", "--client-header", "X-User: a"], "", 2, "--client-header must be"),
        (["serve", "--host", "localhost"], "", 2, "--host must be"),
        (["serve", "--cors-origin", "https://a.example/"], "", 2, "--cors-origin must be"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_fault_is_one_sentence_and_an_exit_status(words, body, status, says):
    returned, output, error = run(*words, body=body)
    assert (returned, output, error.count("\n")) == (status, "", 1)
    assert says in error


@pytest.mark.parametrize("name", ["GRIDSOLVE_TIMEOUT_MS", "GRIDSOLVE_QUIET", "PORT"])
def test_a_bad_variable_stops_start_up_and_is_named(name):
    status, _, error = run("serve", **{name: "soon"})
    assert status == 2 and f" {name} must be" in error


def test_a_flag_wins_over_its_variable(serve):
    body = loads.padded(3 << 20)
    assert serve(env={"GRIDSOLVE_MAX_BODY_MB": "2"}).post("/chessboard", body).status == 413
    server = serve("--max-body-mb", 4, env={"GRIDSOLVE_MAX_BODY_MB": "bad"})
    assert server.post("/chessboard", body).status == 200


def test_health_finds_the_server_as_serve_would(server):
    port = str(server.port)
    assert run("health", "--port", port)[0] == 0
    assert run("health", GRIDSOLVE_PORT=port, PORT="1", GRIDSOLVE_HOST="0.0.0.0")[0] == 0
    assert run("health", GRIDSOLVE_PORT="tcp://service:80", PORT=port)[0] == 0
    assert run("health", "--port", free_port())[0] == 1


def test_a_port_in_use_is_named(server):
    status, _, error = run("serve", "--port", server.port)
    assert status == 1 and f"127.0.0.1:{server.port}" in error


def test_the_server_listens_on_ipv6(serve):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("no IPv6 loopback")
    assert run("health", "--host", "::1", "--port", serve("--host", "::1").port)[0] == 0


def test_help_and_the_manual_list_the_same_flags():
    status, text, _ = run("--help")
    manual = (ROOT / "docs/operations.md").read_text()
    in_help = set(re.findall(r"^  (--[a-z-]+)", text[text.index("\nFlags of") :], re.MULTILINE))
    assert status == 0
    assert in_help == set(re.findall(r"^\| `(--[a-z-]+)`", manual, re.MULTILINE))


@pytest.mark.parametrize(
    "path", [path for path in contract.PATHS if "post" in contract.PATHS[path]]
)
def test_help_and_openapi_list_the_same_fields(path):
    section = re.search(rf"POST {path} would:\n(.*?)\n\n", run("--help")[1], re.DOTALL)[1]
    flags = {name.replace("-", "_") for name in re.findall(r"^  --(\S+)", section, re.MULTILINE)}
    operation = contract.PATHS[path]["post"]
    query = {item["name"] for item in operation["parameters"] if item["in"] == "query"}
    in_json = operation["requestBody"]["content"].get("application/json")
    fields = in_json["schema"]["properties"] if in_json else flags
    assert query == flags | {"timeout_ms", "memory_mb"}
    assert set(fields) == flags | set(re.findall(r"^  (\w+)", section, re.MULTILINE))


def test_the_version_is_that_of_the_api():
    version = re.search(r"version: (.+)", (ROOT / "openapi.yaml").read_text())[1]
    assert run("--version") == (0, f"gridsolve {version}\n", "")


def test_the_installed_binary_stands_alone(serve, tmp_path, monkeypatch):
    install = ["make", "-s", "-C", ROOT, "install", f"DESTDIR={tmp_path}", "PREFIX=/opt/x"]
    subprocess.run(install, check=True)
    monkeypatch.chdir(tmp_path)
    server = serve(program=tmp_path / "opt/x/bin/gridsolve")
    assert server.get("/").status == server.post("/chessboard", loads.QUICK).status == 200
