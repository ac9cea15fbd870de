"""Prints the requirements that some test meets, from `coverage --trace --format json`."""
import json
import sys

for part in json.load(sys.stdin)["criteria"]:
    for each in part["listed"]:
        if each["tests"]:
            print(each["requirement"])
