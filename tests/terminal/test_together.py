"""Real servers and real terminals, on loopback, and killed in mid-game."""

import re
import socket
import subprocess

from tests.terminal.emulator import COMMAND, environment
from yahtzee_tui.net.addresses import Link

LOOPBACK = "--listen 127.0.0.1:0"
BOXES = "abcdefghijklm"


def link_on(terminal):
    terminal.wait_for("/t/")
    return re.search(r"http://\S+", terminal.text)[0]


def wait_for(text, *terminals):
    """Each is read meanwhile, since a full pty would hold its program up."""

    def all_show_it():
        for terminal in terminals:
            assert terminal.read(0), terminal.text
        return all(text in terminal.text for terminal in terminals)

    terminals[0].wait_until(all_show_it)


def kill(process):
    process.kill()
    process.wait()


def run(home, *words):
    done = subprocess.run([COMMAND, *words], env=environment(home), capture_output=True, text=True)
    return done.stdout


def test_a_whole_game_outlives_a_killed_guest_and_a_killed_host(
    launch, home, tmp_path, cached_solutions
):
    solved = cached_solutions("house")
    bobs_home = tmp_path / "bob"
    (bobs_home / solved.relative_to(home)).parent.mkdir(parents=True)
    (bobs_home / solved.relative_to(home)).write_bytes(solved.read_bytes())
    hosting = f"host --name Ann {LOOPBACK} --no-animation"
    ann = launch(hosting)
    link = link_on(ann)
    bob = launch(f"join {link} --name Bob --no-animation", env=environment(bobs_home))
    wait_for("2 Bob", ann, bob)
    ann.send("\r")
    for number, letter in enumerate(BOXES, start=1):
        wait_for(f"{number}/13   Ann to play", ann, bob)
        ann.send(f" 12 {letter}{letter}")
        wait_for("Bob to play", ann, bob)
        bob.send(" 3")
        wait_for("3 held", ann, bob)
        dice = bob.lines[1:7]
        if number == 2:
            assert b"\a" in bob.output
            kill(bob.process)
            ann.wait_for("Bob, who is away")
            bob = launch(f"join {link} --no-animation", env=environment(bobs_home))
        if number == 3:
            kill(ann.process)
            bob.wait_for("Reconnecting")
            ann = launch(hosting)
            bob.wait_until(lambda bob=bob: "Reconnecting" not in bob.text)
        wait_for("3 held", ann, bob)
        assert [line[:50] for line in bob.lines[1:7]] == [line[:50] for line in dice]
        bob.send(f" {letter}{letter}")
        wait_for("Results" if letter == BOXES[-1] else "Ann to play", ann, bob)
    ann.send("w")
    wait_for("1/13   Bob to play", ann, bob)
    ann.send("q")
    assert ann.wait_for_exit() == 0
    bob.wait_for("The host has quit.")
    assert ann.printed_on_exit.endswith("yahtzee-tui host")
    assert run(home, "export", "1") == run(bobs_home, "export", "1") != ""
    assert run(bobs_home, "export", "2") == ""
    assert "Bob" in run(bobs_home, "review", "1")


def test_a_killed_server_goes_on_under_the_same_link(launch, serve, tmp_path, cached_solutions):
    cached_solutions("house")
    server, address = serve()
    ann = launch(f"join {address} --name Ann --no-animation")
    assert link_on(ann).startswith(f"{address}/t/")
    ann.send("\r 2")
    ann.wait_for("2 held")
    kill(server)
    ann.wait_for("Reconnecting")
    ann.send("5")
    ann.wait_for("cannot be reached")
    server, _address = serve(Link.read(address).place)
    ann.wait_until(lambda: "Reconnecting" not in ann.text)
    ann.send("4")
    ann.wait_for("4 held")
    assert "2 held" in ann.text
    assert "Roll 1/3" in ann.text
    server.terminate()
    assert server.wait() == 0
    assert run(tmp_path / "server", "history", "--json").strip() == "[]"


def test_every_unfinished_hosted_game_stays_on_offer(launch, cached_solutions):
    cached_solutions("house")

    def host(words, keys=""):
        terminal = launch(f"{words} --no-animation")
        terminal.wait_for("quit")
        link = "" if "to play" in terminal.text else link_on(terminal)
        terminal.send(keys)
        if keys:
            terminal.wait_for("2 held")
        shown = terminal.text
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        return link, shown

    host(f"host --name Ann {LOOPBACK}", "\r 2")
    bobs_link, _shown = host(f"host --name Bob {LOOPBACK}")
    for words in (f"host --name Ann {LOOPBACK}", "--resume"):
        assert "2 held" in host(words)[1]
    assert host(f"host --name Bob {LOOPBACK}")[0] == bobs_link


def test_each_fault_is_one_sentence(launch, serve):
    _server, address = serve()
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        nobody = f"127.0.0.1:{silent.getsockname()[1]}"
        faults = {
            f"join {address}/t/aaaaaaaaa": (2, "There is no table at this link"),
            f"join {nobody}/t/aaaaaaaaa": (1, "cannot be reached"),
            "join aaaaaaaaa": (2, "is not a link"),
            f"host --listen {Link.read(address).place}": (1, "is in use"),
            "serve --listen 5656": (2, "--listen takes HOST:PORT"),
            f"serve {LOOPBACK} --url example.org": (2, "--url takes an address"),
        }
        for words, (code, sentence) in faults.items():
            terminal = launch(words, size=(200, 24))
            assert terminal.wait_for_exit() == code
            (line,) = terminal.output.decode().splitlines()
            assert sentence in line
