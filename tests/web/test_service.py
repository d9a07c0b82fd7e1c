import json
import re
import signal
import socket
import sys
import threading
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from starlette.testclient import TestClient

from guesstree.engine.greedy import GreedyStudy
from guesstree.play.practice import Host
from guesstree.rules.clues import clue_for
from guesstree.web import app, routes
from guesstree.web.app import create_app
from guesstree.web.asking import Effort
from guesstree.web.catalogue import Catalogue
from guesstree.web.queues import AT_ONCE
from running import every
from screenshots import draw, saved
from serving import serving, write_tree
from support import ROOT, advisor_of, error_of, guesstree, json_of, run, write_list

SHARE = "Wordle 1,010 2/6{}\n\n⬛⬛🟩⬛🟩\n🟩🟩🟩🟩🟩"


@pytest.fixture(scope="module")
def umpy(tmp_path_factory):
    path = tmp_path_factory.mktemp("trees") / "umpy.json"
    return write_tree(path, "jibed,bumpy", "jibed,dumpy", "jibed,jumpy")


@pytest.fixture(scope="module")
def service(umpy):
    """Its working folder has a decoy with the name of a shipped tree."""
    umpy.with_name("entropy-5").write_bytes(umpy.read_bytes())
    with serving(
        "--tree", umpy, "--allow-host", "puzzles.example", cwd=umpy.parent, GUESSTREE_SECRET="ours"
    ) as service:
        yield service


@pytest.fixture(scope="module")
def api(service):
    with httpx.Client(base_url=f"{service.address}api/v1/", timeout=60, trust_env=False) as client:
        yield client


def ask(client, route, **fields):
    reply = client.get(route, params=fields)
    assert reply.status_code == 200, reply.text
    return reply.json()


def refusal(reply, status=400):
    assert reply.status_code == status, reply.text
    (line,) = reply.json()["error"].splitlines()
    return line


def in_process(secret=b""):
    return TestClient(create_app(Catalogue({}, secret)), base_url="http://localhost/api/v1/")


@pytest.mark.parametrize(
    ("url", "command"),
    [
        ("next", "next"),
        ("next?clue=CRANE:01200", "next CRANE:01200"),
        ("next?clue=planet:bbbyyb&mode=hard", "next planet:bbbyyb --mode hard"),
        ("next?clue=crane:ggggg", "next crane:ggggg"),
        ("next?clue=crane:bygbb&answers=likely", "next crane:bygbb --answers likely"),
        ("next?tree=entropy-5", "next --tree entropy-5"),
        (
            "next?clue=slate:bbybg/bybbb&opener=slate,corny",
            "next slate:bbybg/bybbb --opener slate,corny",
        ),
        ("next?boards=3&first_letter=y", "next --boards 3 --first-letter y"),
        ("next?answers=equations&clue=4*7%3D28:bbbgbb", "next --answers equations 4*7=28:bbbgbb"),
        ("rank?clue=slate:bygbb&strategy=groups", "rank slate:bygbb --strategy groups"),
        ("explain?word=firma&clue=slate:bygbb", "explain firma --after slate:bygbb"),
        ("review?guess=slate&guess=crane&answer=crane", "review slate crane --answer crane"),
        ("compare?tree=entropy-5&tree=words-left-5", "compare entropy-5 words-left-5"),
    ],
)
def test_a_reply_is_the_command_lines_json(api, url, command):
    assert api.get(url).json() == json_of(guesstree(*command.split(), "--json"))


@pytest.mark.parametrize(
    ("url", "command", "status", "exit_code"),
    [
        ("next?clue=slate:ggggy", "next slate:ggggy", 400, 2),
        ("next?mode=easy", "next --mode easy", 400, 2),
        ("rank?top=0", "rank --top 0", 400, 2),
        ("next?clue=slate:ggggb&clue=slate:bbbbb", "next slate:ggggb slate:bbbbb", 422, 1),
    ],
)
def test_a_refusal_is_the_command_lines_message(api, url, command, status, exit_code):
    line = error_of(guesstree(*command.split()), exit_code)
    assert f"error: {refusal(api.get(url), status)}" == line


def test_lookups_along_the_tree_agree_with_the_plain_advisor(api):
    advisor = advisor_of("likely")
    for answer in advisor.game.answers[::500]:
        clues = []
        while guess := (advice := ask(api, "next", clue=clues))["guess"]:
            assert advice == advisor.advise(clues).as_json()
            assert advice["source"] == "tree"
            clues.append(str(clue_for(guess, answer)))


@pytest.mark.parametrize(
    ("url", "status", "cause"),
    [
        ("next?" + "clue=slate:bbbbb&" * 21, 400, "limit of 20"),
        ("next?clue=" + "slate:bbbbb+" * 21, 400, "limit of 20"),
        ("explain?" + "word=slate&" * 21, 400, "limit of 20"),
        ("rank?top=101", 400, "limit of 100"),
        ("review?answers=likely&" + "clue=zzzzzz:bbbbbb&" * 9, 400, "patterns"),
        ("next?clue=" + "a" * 17_000, 414, "16,384 bytes"),
        ("next?clue=fuzzy:bbbbb&strategy=optimal", 400, "only from its trees"),
        ("review?clue=fuzzy:bbbbb&strategy=recursive", 400, "only from its trees"),
        ("next?clues=slate:bbbbb", 400, "no field 'clues'"),
        ("rank?top=many", 400, "whole number"),
        ("branches", 400, "'tree' is missing"),
        ("branches?tree=umpy&clue=bumpy:bgggg", 422, "no branch"),
        ("next?tree=umpy&length=6", 400, "its own game"),
        ("review?guess=slate", 400, "no colours"),
        ("nest", 404, "nothing at"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_the_service_will_not_do_is_refused_with_the_cause(api, url, status, cause):
    assert cause in refusal(api.get(url), status)


def test_off_the_tree_it_searches_and_takes_past_answers(api, tmp_path):
    used = write_list(tmp_path / "used.txt", ["light", "might"])
    fields = {"clue": "night:bgggg", "used": "might,LIGHT", "used_weight": 0.5}
    reply = ask(api, "next", **fields)
    assert (reply["strategy"], reply["proved"]) == ("search", True)
    assert reply["chances"]["light"] == reply["chances"]["right"] / 2
    flags = ["--used", used, "--used-weight", 0.5, "--json"]
    assert reply == json_of(guesstree("next", "night:bgggg", *flags))
    assert ask(api, "hint", **fields, level=2)["hint"].endswith(f"{reply['guess'].upper()}.")


def test_a_review_becomes_a_line_that_a_history_takes_once_within_its_limits(api):
    review = ask(api, "review", tree="umpy", clue=["jibed:bbbby", "dumpy:ggggg"])
    fields = {"tree": "umpy", "review": json.dumps(review), "id": "one", "date": "2026-03-10"}
    line = api.post("keep", json=fields).json()["line"]
    assert json.loads(line)["options"] == {"tree": "umpy"}
    reply = api.post("history", json={"lines": "cut", "add": f"\n{line}\n{line}"}).json()
    assert (reply["added"], reply["unreadable"], reply["mean"]) == ({"one": 2}, [1], 2)
    again = api.post(
        "keep", json=fields | {"id": "two", "date": "2026-03-11", "date_assumed": True}
    )
    reply = api.post("history", json={"lines": line, "keep": again.json()["line"]}).json()
    assert (reply["played"], json.loads(reply["kept"]["line"])) == (1, json.loads(line))
    moved = line.replace("2026-03-10", "2026-03-01")
    reply = api.post("history", json={"lines": line, "keep": moved}).json()
    assert (reply["kept"]["replaced"], reply["games"][0]["date"]) == (["one"], "2026-03-01")
    assert "one game" in refusal(api.post("history", json={"keep": "cut"}))
    for slip in ({"date": "today"}, {"review": json.dumps(review | {"outcome": "unfinished"})}):
        assert "finished game" in refusal(api.post("keep", json=fields | slip))
    assert "100,000 lines" in refusal(api.post("history", json={"lines": "\n" * 100_001}))
    assert "over 16," in refusal(api.post("history", json={"lines": " " * 2**24}), 413)


def test_a_picture_comes_as_a_file_or_as_pixels_and_picks_the_list_that_suits_it(api):
    def ask(**contents):
        fields = {
            n: b64encode(v).decode() if isinstance(v, bytes) else v for n, v in contents.items()
        }
        return api.post("/picture", json=fields).json()

    image = draw(["castle:bbbbyg"])
    rows = [{"guess": "castle", "pattern": "bbbbyg", "doubt": None}]
    expected = {"length": 6, "rows": rows, "tree": None, "answers": "likely"}
    assert ask(file=saved(image)) == ask(file=saved(image), answers="primes") == expected
    assert ask(pixels=image.convert("RGBA").tobytes(), width=image.width) == expected
    for fields, cause in (
        ({}, "Give one of them"),
        ({"file": "é"}, "not in base64"),
        ({"file": b"GIF89a"}, "not a PNG"),
        ({"pixels": b"1234", "width": -1}, "do not fill rows"),
        ({"file": saved(image), "feedback": "peaks"}, "Wordle's colours"),
    ):
        assert cause in ask(**fields)["error"]


def test_a_get_takes_no_body_and_no_route_another_method(api):
    assert "body" in refusal(api.request("GET", "next", content=b"{}"), 413)
    assert "GET" in refusal(api.put("next"), 405)


def test_a_post_gives_the_reply_of_the_get_and_takes_fields_too_long_for_an_address(api):
    fields = {"clue": ["night:bgggg"], "used": "might,light", "used_weight": 0.5, "length": 5}
    assert api.post("next", json=fields).json() == ask(api, "next", **fields)
    used = [word for word in every(1, "accepted") if word != "right"]
    chances = api.post("next", json={"clue": "night:bgggg", "used": used}).json()["chances"]
    assert next(iter(chances)) == "right"


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"clue=slate:bbbbb", 400, "not a JSON object"),
        (b"[]", 400, "not a JSON object"),
        (b"[" * 100_000, 400, "not a JSON object"),
        (b'{"clues": []}', 400, "no field 'clues'"),
        (b'{"boards": 1.5}', 400, "whole number"),
        (b'{"used_weight": NaN}', 400, "takes a number"),
        (b'{"clue": [{}]}', 400, "takes text"),
        (b'{"opener": "\\ud800"}', 400, "takes text"),
        (b" " * 300_000, 413, "262,144 bytes"),
    ],
    ids=range(9),
)
def test_a_body_that_is_not_the_fields_is_refused(api, body, status, cause):
    assert cause in refusal(api.post("next", content=body), status)


def test_a_foreign_host_is_refused_and_this_machines_own_names_are_not(api):
    for host in ("localhost:8000", "127.0.0.1", "[::1]:80", "app.localhost", "Puzzles.example:443"):
        assert api.get("health", headers={"Host": host}).status_code == 200
    for host in ("rebound.example", "localhost.example", "127.0.0.1.example", "[", ""):
        for path in ("options", "../../"):
            assert "--allow-host" in refusal(api.get(path, headers={"Host": host}), 403)


def test_a_refusal_names_the_clue_and_the_board_at_fault(api):
    clues = ["jibed:bbbby/gbbbb", "bumpy:bgggg/bbggg"]
    told = api.get("next", params={"tree": "umpy", "clue": clues}).json()
    assert (told["kind"], told["clue"], told["board"]) == ("no_fit", clues[1], 2)


def test_a_request_never_names_a_file(api, umpy):
    for field, path in (("tree", umpy), ("tree", umpy.name), ("answers", "umpy.answers")):
        assert "unknown" in refusal(api.get("next", params={field: str(path)}))
    assert ask(api, "next", tree="entropy-5")["remaining"] > 1000


@pytest.mark.long
def test_a_given_tree_is_offered_by_name_and_outlives_its_file(api, umpy):
    moved = umpy.rename(umpy.with_suffix(".moved"))
    try:
        assert ask(api, "next", tree="umpy", clue="jibed:bbbby")["guess"] == "dumpy"
        ranking = ask(api, "rank", tree="umpy", strategy="minimax")
    finally:
        moved.rename(umpy)
    assert (ranking["strategy"], ranking["ranking"][0]["sizes"]) == ("minimax", [1, 1, 1])
    (listed,) = [tree for tree in ask(api, "trees")["trees"] if tree["name"] == "umpy"]
    assert (listed["total"], listed["distribution"]) == (6, {"2": 3})


def test_branches_lead_to_each_answer(api):
    step = ask(api, "branches", tree="umpy")
    assert (step["guess"], step["remaining"], step["expected"]) == ("jibed", 3, 2)
    moves = {branch["pattern"]: branch["guess"] for branch in step["branches"]}
    assert moves == {"bbybb": "bumpy", "bbbby": "dumpy", "gbbbb": "jumpy"}


def test_saved_trees_are_not_served(home, umpy):
    (home / "trees").mkdir(parents=True)
    (home / "trees" / "mine.json").write_bytes(umpy.read_bytes())
    with serving() as service:
        reply = httpx.get(f"{service.address}api/v1/next?tree=mine", trust_env=False)
    assert "unknown tree" in refusal(reply)


def test_a_share_text_gives_the_colours_and_its_star_the_mode(api):
    for star in ("", "*"):
        review = ask(api, "review", guess=["slate", "crane"], share=SHARE.format(star))
        assert [turn["pattern"] for turn in review["turns"]] == ["bbgbg", "ggggg"]
        assert review["share"].splitlines()[0].endswith(f"2/6{star}")


def test_the_practice_answer_is_in_no_reply_until_the_game_ends(api):
    game = {"tree": "umpy", "token": ask(api, "practice", tree="umpy")["token"]}
    *before, last = (api.get("practice", params=game | {"guess": ["jibed"] * n}) for n in range(7))
    answer = last.json()["answer"]
    pattern = {"bumpy": "bbybb", "dumpy": "bbbby", "jumpy": "gbbbb"}[answer]
    assert last.json()["clues"] == [f"jibed:{pattern}"] * 6
    for reply in before:
        assert reply.json()["answer"] is None
        assert answer not in reply.text
        assert reply.headers["cache-control"] == "no-store"


def test_a_token_is_not_the_seed_of_its_word(api):
    advisor, told = advisor_of(), 0
    for _ in range(5):
        token = ask(api, "practice")["token"]
        words = [Host(advisor, int(part, 16)).answers()[0] for part in token.split("-")]
        told += any(ask(api, "practice", token=token, guess=word)["solved"] for word in words)
    assert told < 5


def test_a_token_works_on_any_copy_with_the_secret_and_on_no_other(api):
    fields = {"token": ask(api, "practice")["token"], "guess": "slate"}
    with in_process(b"ours") as copy, in_process(b"theirs") as stranger:
        assert ask(copy, "practice", **fields) == ask(api, "practice", **fields)
        assert "Start a new one" in refusal(stranger.get("practice", params=fields))
    assert "Start a new one" in refusal(api.get("practice", params=fields | {"mode": "hard"}))


def test_practice_refuses_a_word_that_is_not_accepted(api):
    assert "not in the word list" in refusal(api.get("practice?guess=qqqqq"))


def test_lookups_are_answered_while_every_ranking_thread_is_busy(monkeypatch):
    started, finish, rank = threading.Semaphore(0), threading.Event(), GreedyStudy.rank

    def slow_rank(*arguments):
        started.release()
        assert finish.wait(30)
        return rank(*arguments)

    monkeypatch.setattr(GreedyStudy, "rank", slow_rank)
    with in_process() as client, ThreadPoolExecutor(8) as pool:
        rankings = [pool.submit(ask, client, "rank", clue="slate:bygbb") for _ in range(8)]
        for _ in range(AT_ONCE[Effort.SEARCH]):
            assert started.acquire(timeout=30)
        opener = ask(client, "next")["guess"]
        assert ask(client, "next", clue=str(clue_for(opener, "crony")))["source"] == "tree"
        assert not any(ranking.done() for ranking in rankings)
        finish.set()
        assert all(ranking.result()["ranking"] for ranking in rankings)


def test_the_cache_forgets_the_reply_that_was_asked_for_longest_ago(monkeypatch):
    asked, check = [], routes.slip_in

    def counted(advisor, word, clues):
        asked.append(word)
        return check(advisor, word, clues)

    monkeypatch.setattr(routes, "slip_in", counted)
    monkeypatch.setattr(app, "CACHE_BYTES", 1200)  # two such replies
    with in_process() as client:
        for word in ("about", "below", "about", "chord", "about", "below"):
            assert ask(client, "check", answers="answers", guess=word)["words"] == [word]
    assert asked == ["about", "below", "chord", "below"]


def test_every_url_in_the_docs_gets_an_answer(api):
    docs = (ROOT / "docs" / "service.md").read_text("utf-8")
    urls = re.findall(r"localhost:8000/api/v1/([^'\s]+)", docs)
    assert urls
    for url in urls:
        assert api.get(url).status_code == 200, url
    for path in ask(api, "openapi.json")["paths"]:
        assert f"`{path.removeprefix('/api/v1/')}`" in docs


@pytest.mark.long
def test_no_generated_request_gets_a_500_or_an_undescribed_reply(service, tmp_path):
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    result = run(
        Path(sys.executable).with_name("schemathesis"),
        *("run", f"{service.address}api/v1/openapi.json", "--checks", checks),
        *("--phases", "examples,fuzzing", "--max-examples", 25, "--seed", 1, "--no-color"),
        *("--request-timeout", 60),
        cwd=tmp_path,
    )
    assert result.returncode == 0, result.stdout


def test_a_port_in_use_is_named(service):
    port = httpx.URL(service.address).port
    assert f"port {port} is already in use" in error_of(guesstree("serve", "--port", port))


def test_two_trees_with_one_name_are_refused_at_the_start(umpy, tmp_path):
    (tmp_path / "umpy.json").write_bytes(umpy.read_bytes())
    refused = guesstree("serve", "--port", 0, "--tree", umpy, "--tree", tmp_path / "umpy.json")
    assert "two trees would be named umpy" in error_of(refused)


def test_the_missing_extra_is_named():
    script = "import sys; sys.modules['uvicorn'] = None; from guesstree.cli import main; main()"
    assert "guesstree[serve]" in error_of(run(sys.executable, "-c", script, "serve"))


@pytest.mark.long
@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_lets_a_request_finish(workers):
    with serving("--workers", workers) as service:
        url = httpx.URL(service.address)
        with socket.create_connection((url.host, url.port), timeout=60) as connection:
            # Once the first is answered, the second is under way.
            for route in ("health", "rank?answers=likely"):
                connection.sendall(
                    f"GET /api/v1/{route} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
                )
            replies = connection.recv(1)
            service.process.send_signal(signal.SIGTERM)
            replies += connection.makefile("rb").read()
        assert replies.count(b"HTTP/1.1 200") == 2
        assert service.process.wait(30) == 0
