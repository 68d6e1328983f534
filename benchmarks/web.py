"""The web page's routes: the sample with t5-small, and a long text with no model.

python benchmarks/web.py
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import corpora
from assistant_resources import SAMPLE

sys.path.append(str(Path(__file__).parents[1] / "tests"))


def measure(engine: str, name: str, data: bytes, rounds: int) -> None:
    """Each question is answered with words that no engine would write."""
    from servers import Server
    from visitors import Visitor

    with Server(engine=engine, processes=None) as server:
        user = Visitor(server.url, server.client().secret)
        for _ in range(rounds):
            start = time.perf_counter()
            asked = user.settled(user.upload(data, name))
            between, questions = time.perf_counter(), asked["questions"]
            answers = {n: f"zèbre {'abcdefghij'[n] * 3}" for n in range(len(questions))}
            done = user.settled(user.put(f"/web/uploads/{asked['id']}/answers", json=answers))
            rows = done["translation"]["rows"]
            print(
                f"{name}, {engine}, {len(rows):,} segments: {len(questions)} questions after "
                f"{between - start:.1f} s, the translation {time.perf_counter() - between:.1f} s "
                f"after the answers. {sum(q['count'] for q in questions)} occurrences were asked "
                f"about, and answers stand at {sum(len(row['answered']) for row in rows)} places."
            )


def main() -> None:
    measure("t5-small", SAMPLE.name, SAMPLE.read_bytes(), rounds=2)
    text = "\n\n".join(row["source"] for row in corpora.rows("parallel/newstest2013.en-fr.tsv"))
    measure("pseudo", f"{len(text)} characters.txt", text.encode(), rounds=1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOREWORD_HOME"] = home
        main()
