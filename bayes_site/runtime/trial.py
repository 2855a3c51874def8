"""Answers the requests in `/io/requests` as the labs' worker would. It runs inside Pyodide."""

import json
from importlib import import_module


def outcome(request: str) -> object:
    """The reply; or the error, with its files and lines from the innermost out."""
    try:
        return json.loads(import_module("bayes_core.worker").respond(request))
    except BaseException as error:
        places, trace = [], error.__traceback__
        while trace:
            places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
            trace = trace.tb_next
        return {"error": f"{type(error).__name__}: {error}", "places": places[::-1]}


if __name__ == "__main__":
    with open("/io/requests", "rb") as requests, open("/io/out", "w") as out:  # noqa: PTH123
        json.dump([outcome(request) for request in json.load(requests)], out)
