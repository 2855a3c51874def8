"""The one door into the labs' worker: a request goes to a lab, or to the workbook."""

import json

from bayes_core.labs import protocol


def respond(request: str) -> str:
    if "job" not in json.loads(request):
        return protocol.respond(request)
    from bayes_core.work import jobs  # Most visits never need it.

    return jobs.respond(request)
