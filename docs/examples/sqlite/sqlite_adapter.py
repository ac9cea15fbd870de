#!/usr/bin/env python3
"""Connects `ambit run` to an SQLite database in memory."""

import json
import sqlite3
import sys
from typing import Any

STATEMENTS = {
    "insert": "INSERT INTO t VALUES ({})", "delete": "DELETE FROM t WHERE value = {}",
    "select": "SELECT value FROM t ORDER BY rowid",
    "begin": "BEGIN", "commit": "COMMIT", "rollback": "ROLLBACK",
    "savepoint": 'SAVEPOINT "{}"', "release": 'RELEASE "{}"', "rollbackTo": 'ROLLBACK TO "{}"',
}
REASONS = {
    "UNIQUE": "Duplicate", "within a transaction": "InTransaction",
    "no transaction": "NoTransaction", "no such savepoint": "NoSavepoint",
}


def execute(database: sqlite3.Connection, name: str, args: list[Any]) -> dict[str, Any]:
    try:
        cursor = database.execute(STATEMENTS[name].format(*args))
    except sqlite3.Error as error:
        reason = next((each for key, each in REASONS.items() if key in str(error)), str(error))
        return {"name": "error", "args": [reason]}
    if name == "select":
        return {"name": "rows", "args": [[value for value, in cursor]]}
    if name in ("insert", "delete"):
        return {"name": "changed", "args": [cursor.rowcount]}
    return {"name": "ok"}


def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        if request.get("reset"):
            # Without an isolation level, Python begins no transaction of its own.
            database = sqlite3.connect(":memory:", isolation_level=None)
            database.execute("CREATE TABLE t (value UNIQUE)")
        outputs = [execute(database, each["name"], each["args"])
                   for each in request.get("input", [])]
        print(json.dumps({"output": outputs}), flush=True)


if __name__ == "__main__":
    main()
