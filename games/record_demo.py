#!/usr/bin/env python3
"""Records the demo's mails again: games/record_demo.py PATH-TO-FTPBEM

Each captain asks for the autopilot's advice and sends it back as their orders.
"""

import email
import email.policy
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from pathlib import Path

DEMO = Path(__file__).resolve().parent / "demo"
# These two are the same as in src/host/demo.rs.
KEY_SECRET = b"the demo's keys are not a secret"
START = datetime(2027, 1, 8, 18, tzinfo=UTC)

# What a captain adds to the orders of a turn.
REMARKS = {
    (1, "Ada"): "say all: The channel is ours by treaty. Turn back.",
    (2, "Cleo"): "say all: We have read no such treaty.",
    (3, "Ada"): "say side: Keep close, and hit their escorts first.",
    (4, "Dev"): "say side: Stay in the channel if you can.",
}
# A captain's first mail of a turn, with a slip for the receipt to point out.
SLIPS = {(2, "Ben"): "Harrier: S5+2"}


def recipient(mail: EmailMessage) -> str:
    return str(mail["To"]).partition("@")[0].capitalize()


class Recorder:
    def __init__(self, program: str, folder: Path) -> None:
        self.program = program
        self.game = folder / "demo"
        self.scratch = folder / "message.eml"
        self.now = START
        self.read: set[Path] = set()

    def run(self, command: str, *arguments: str | Path) -> str:
        line = [self.program, command, self.game, *arguments]
        env = {**os.environ, "FTPBEM_NOW": self.now.isoformat()}
        return subprocess.run(line, check=True, stdout=subprocess.PIPE, text=True, env=env).stdout

    def new_mail(self) -> list[EmailMessage]:
        files = sorted(set(self.game.glob("mail/outbox/*.eml")) - self.read)
        self.read.update(files)
        policy = email.policy.default
        return [email.message_from_bytes(file.read_bytes(), policy=policy) for file in files]

    def reply(self, report: EmailMessage, turn: int, nth: int, text: str, file: Path) -> str:
        """Writes a reply to the file and delivers it. Gives the text of the answer."""
        mail, name = EmailMessage(), recipient(report)
        mail["From"] = f"{name} <{report['To']}>"
        mail["To"] = "thrust@example.org"
        mail["Subject"] = f"Re: {report['Subject']}"
        mail["Date"] = self.now + timedelta(days=-2, hours=nth)
        mail["Message-ID"] = f"<turn-{turn}-{nth}.{report['To']}>"
        mail.set_content(text, cte="8bit")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(bytes(mail))
        self.run("fetch", "--from", file)
        answers = [it for it in self.new_mail() if recipient(it) == name]
        body = answers[-1].get_body(("plain",))
        return str(body.get_content()) if body else ""

    def give_orders(self, report: EmailMessage, turn: int) -> None:
        name, folder = recipient(report), DEMO / f"mail/turn-{turn}"
        advice = self.reply(report, turn, 0, "advise", self.scratch)
        orders = re.findall(r"(?m)^(?:\S.*:|  [^#].*)$", advice.replace("\r", ""))
        if slip := SLIPS.get((turn, name)):
            self.reply(report, turn, 1, slip, folder / f"{name.lower()}-first.eml")
            name_in_file = f"{name.lower()}-second"
        else:
            name_in_file = name.lower()
        text = "\n".join([*(orders or ["ready"]), "", REMARKS.get((turn, name), "")])
        self.reply(report, turn, 2, text.rstrip(), folder / f"{name_in_file}.eml")

    def record(self) -> None:
        shutil.rmtree(DEMO / "mail", ignore_errors=True)
        seed = tomllib.loads((DEMO / "scenario.toml").read_text())["seed"]
        self.run("new", "--scenario", DEMO, "--seed", str(seed))
        secrets = self.game / "secrets.toml"
        secret = f'key_secret = "{KEY_SECRET.hex()}"'
        secrets.write_text(re.sub("key_secret = .*", secret, secrets.read_text()))
        self.new_mail()
        self.run("resend")
        while not (status := json.loads(self.run("status", "--json")))["outcome"]:
            self.now += timedelta(weeks=1)
            commanders = [player["name"] for player in status["players"] if player["ships"]]
            for report in self.new_mail():
                if recipient(report) in commanders:
                    self.give_orders(report, status["turn"] + 1)
            print(self.run("turn"), end="")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        Recorder(sys.argv[1], Path(scratch)).record()
