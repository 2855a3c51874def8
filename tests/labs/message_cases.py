"""Labs, links and input that between them meet every message of the core. None has words in Latin letters."""

THREE = "Ж:Д:Ш:Щ;Б:50%:2%:40%;В:30%:5%:70%;Г:20%:1%:15%"
PROSE = {"question": "<p>Б</p>", "solution": "<p>В</p>"}
GUESS = {"question": "Б", "explanation": "В"}
SLIPS = {"slip-1": "1/2", "feedback-1": "Д", "slip-2": "1/2", "feedback-2": "Ж"}
PYTHON = {"starter": "...", "checks": "Б\n>>> f(0)\nNone\nВ\n\nГ\n>>> f(1)\n0.5", "solution": "1"}
LONG = {"item": "ж" * 24, "faulty": "б" * 24, "healthy": "в" * 24, "alarm": "г" * 24, "quiet": "д" * 24}
OWN_STORY = (
    '{"z":["Ж",["Б {n}.",["в","г"],["д","ж"],["з","и"],["к","л"],[]],[["1/10"],[]],[["4/5"],["1/10"]]]}'
)
PHRASES = {
    "table": "Ж:Д:Ш;Б:50%:2%;В:50%:2%",
    "questions": "Б = *Г*? | Ш = Д?",
    "heaps": "Ш = ж, з",
    "sources": "Б = {those} и",
}

# Each is tried with every first move.
LABS = [
    ("sensor", {"views": "bars icons tree curve pairs", "second": "alarm"}),
    (
        "sensor",
        {
            "terms": "clinical",
            "controls": "reading cohort",
            "prior": "1 in 5,000,000",
            "views": "curve icons",
        },
    ),
    ("sensor", {"view": "curve"}),
    *(("sensor", {"view": "crowd", "controls": "none", "cohort": size}) for size in ("2000", "10000")),
    ("partition", {"table": "Ж:Д:Ш;Б:0.01%:100%;В:99.99%:1%"}),
    ("odds", {}),
    ("odds", {"controls": "reading reveal"}),
    ("odds", {"ratios": "2;3"}),
    ("levels", {}),
    ("levels", {"view": "collapsed", "show": "table equation"}),
    ("levels", {"view": "roc", "counts": "Ж:Д:Ш;Б:1:2;В:9:1;Г:1:9", "controls": "none"}),
    ("cut-off", {}),
    ("cut-off", {"view": "cost", "controls": "none"}),
    ("batch", {"size": "10", "batches": "2"}),
    ("batch", {"controls": "draw", "size": "1000", "batches": "1000"}),
    *(("estimate", {"ask": ask}) for ask in ("posterior", "detection")),
    ("classifier", {}),
    ("classifier", {"controls": "copies copied"}),
    *(("decision", {"view": view}) for view in ("rule", "actions", "policies", "worth")),
    ("decision", {"controls": "none"}),
    ("partition", {"show": "area table joint theorem equation", "cohort": "50"}),
    ("partition", {"find": "evidence", "cohort": "1000"}),
    ("partition", {"find": "evidence", "show": "area joint"}),
    ("partition", {"table": THREE, "controls": "shares likelihoods ask seen names readings zoom cohort"}),
    ("derivation", {"controls": "shares likelihoods ask seen"}),
    ("derivation", {"problem": "diagnosis"}),
    ("partition", {"table": THREE, "cohort": "1000"}),
    *(("partition", PHRASES | more) for more in ({}, {"find": "evidence"}, {"likelihoods": "0;0"})),
    *(("derivation", PHRASES | {"problem": problem}) for problem in ("theorem", "diagnosis")),
    *(("calculator", {"form": form}) for form in ("test", "rates", "counts", "events", "ratios", "study")),
    ("calculator", {"form": "counts", "repeats": "1 in 2 without replacement"}),
    ("calculator", {"form": "rates", "table": THREE, "dependent": "yes"}),
    ("calculator", {"form": "events", "known": "a:0.1;b-if-a:0.07;b:0.05"}),
    ("calculator", {"form": "events", "known": "a:0.1;a-and-b:0.05;b:0.2", "event-a": "Жжжжжж"}),
    ("calculator", {"form": "study", "elsewhere": "2%"}),
    ("predict", GUESS | {"answer": "1/4"}),
    ("predict", GUESS | {"answer": "undefined"}),
    ("predict", GUESS | {"choices": "Г | Д", "right": "Г"}),
    ("quiz", PROSE | {"hints": "<p>Г</p>", "answer": "1/200"}),
    *(("practice", {"seed": str(seed)}) for seed in range(9)),
    ("worksheet", {"problems": "24"}),
    ("worksheet", {"problems": "24", "stories": "three-way courtroom"}),
    ("worksheet", {"stories": "z", "own-stories": OWN_STORY}),
    ("python", PYTHON),
    ("workbook", {}),
    *((kind, LONG | {"view": view}) for kind, view in (("sensor", "curve"), ("decision", "worth"))),
    ("batch", LONG | {"controls": "none"}),
    ("rate", {"results": "11011", "controls": "add shuffle successes trials prior threshold level"}),
    ("rate", {"true-rate": "random", "ask": "next", "show": "prior likelihood wilson rival"}),
    ("rate", {"candidates": "11", "ask": "next", "show": "prior likelihood equation table"}),
    ("rate", {"threshold": "5%", "trials": "1000000", "controls": "draw true-rate"}),
    ("two-rates", {"controls": "successes trials prior level"}),
]

# States that no one move reaches, and links that are refused. Spaces divide the settings.
LINKS = {
    "sensor": [
        *[
            "detection=0 false-alarm=0",
            "detection=0 false-alarm=0 view=curve",
            "prior=1 detection=0",
            "detection=5%",
        ],
        *[
            "second=quiet model=copy",
            "reading=quiet detection=1%",
            "prior=20",
            "view=Б",
            "Б=1",
            "cohort=1/2",
            "cohort=0",
        ],
    ],
    "odds": [
        *[
            "detection=5%",
            "detection=1%",
            "detection=0 false-alarm=0",
            "prior=0 false-alarm=0",
            "detection=5.000001%",
        ],
        *["detection=1 false-alarm=0 readings=alarm,quiet", "readings=" + "alarm," * 9],
        *["ratios=0", "ratios=0 prior=1", "ratios=2,3"],
    ],
    "levels": [
        *(f"counts=Ж:Д:Ш;{rows}" for rows in ("Б:0:1;В:0:1", "Б:1:0;В:1:0", "Б:0:0;В:1:1", "Б:1:1;В:1:1")),
        *["counts=Ж:Д:Ш;Б:0:1;В:1:1", "counts=Ж:Д:Ш;Б:1:0;В:1:1 prior=0", "result=Я"],
        "counts=Ж:Д:Ш;Б:2:1;В:1:2 view=collapsed",
    ],
    "cut-off": [
        *["faulty-sd=0", "cut-off=1000", "faulty-mean=1e12 healthy-mean=1e12 cut-off=1e12", "faulty-mean=50"],
        *["faulty-sd=5", "faulty-sd=20", "faulty-mean=20", "faulty-mean=50.01", "view=roc"],
    ],
    "rate": [
        *["alpha=0", "level=1", "results=Б", "results=0000000", "successes=99", "trials=20 successes=0"],
        *["trials=1000000 successes=1000000", "view=grid trials=1000 successes=700", "peek=yes true-rate=0"],
        "view=grid alpha=2",
    ],
    "two-rates": [f"counts=Ж:Д:Ш;Б:{rows}" for rows in ("0:0;В:0:0", "2:1;В:1:1", "12:600;В:20:400")],
    "batch": ["detection=0 false-alarm=0", "size=1000000", "size=1 batches=1", "prior=1 batches=2"],
    "estimate": [
        *[
            "confidence=0.5",
            "faulty-alarms=0",
            "healthy-alarms=0",
            "faulty-alarms=0 faulty-tested=0",
            "faulty-alarms=30",
        ],
        *["faulty-alarms=0 healthy-alarms=0", "prior=0.999999999", "faulty-alarms=20", "faulty-tested=1e9"],
    ],
    "classifier": [
        *[
            "counts=Ж:Б:Б;а:1:1;б:1:1",
            "counts=Ж:Б:В;а-б:1:1;б:1:1",
            "copied=9",
            "message=",
            "message=Ж copies=2",
        ],
        *[
            f"smoothing=no message=а,б counts=Ж:Б:В;{rows}"
            for rows in ("а:1:0;б:1:1", "а:1:0;б:0:1", "а:0:1;б:0:1")
        ],
        "smoothing=no prior=0 message=а counts=Ж:Б:В;а:1:0;б:1:1",
    ],
    "decision": [
        f"view={view} {link}"
        for view in ("rule", "actions", "policies", "worth")
        for link in (
            *[
                "detection=0 false-alarm=0",
                "prior=4%",
                "inspection=0 loss=0",
                "loss=20",
                "detection=5%",
                "loss=5%",
            ],
            *[
                "detection=5% false-alarm=90%",
                "detection=1",
                "detection=1 false-alarm=0",
                "prior=4% detection=5%",
            ],
        )
    ],
    "partition": [
        *[
            "table=Ж:Д:Ш;Б:1:0",
            "table=Ж;Б;В",
            "table=Ж::Ш;Б:1:0;В:0:0",
            "table=Ж:Д:Ш;Б:1:0;Б:0:0",
            "table=Ж:Д:Ш;Б:1:0;В",
        ],
        *[
            "table=Ж:Д:Ш;Б:1:0;В:0:Г",
            "shares=1",
            "shares=0.5;0.4999999999999",
            "shares=0.5;0.5000000000001",
            "seen=,",
        ],
        *[
            "seen=no,no",
            "reading=3",
            "likelihoods=0;0",
            "likelihoods=0.1;0.1",
            "table=Ж:Д:Ш:Щ;Б:0.5:1:0;В:0.5:1:0",
        ],
        f"table={THREE}",
        "table=Ж:Д:Ш;"
        + ";".join(f"{'Б' * 20}{row}:{(row == 0) * 0.89 + 0.01:.2f}:0.5" for row in range(11))
        + ";В:0:0",
    ],
    "derivation": ["step=4", "table=Ж:Д:Ш;Б:0.5:1;В:0.25:1;Г:0.25:1"],
    "calculator": [
        *[f"table={THREE}", f"table={THREE} prevalence=0.1", "sizes=" + ";" * 12, "likelihoods=1e-30;0.5"],
        "table=Ж:Д:Ш:Щ:Э;Б:0.5:0.2:0.3:0.5;В:0.5:0.1:0.1:0.8",
        *[
            "repeats=Б",
            "table=Ж:Д:Ш;Б:0.5:0.1234567;В:0.5:0.1 repeats=1000",
            "likelihoods=0.5;0.5 shares=0.5;0.5",
        ],
        *(f"table=Ж:Д:Поситиве;Б:0.5:0.9;В:0.5:0.2 seen={seen}" for seen in ("yes", "no")),
        *(
            f"form=events known={known}"
            for known in (
                *[
                    "b:0.05",
                    "a:0.5;b:0.8",
                    "a:0.1;b-if-a:0.07;b:0.005",
                    "a:0.2;b-if-a:0;b:0",
                    "a:0;b-if-a:0.5",
                ],
                *["a:0.1;not-a:0.5", "b:1/3;not-b:0.67", "a-and-b:0.06;a-or-b:0.44;ratio-b:1"],
                *["a:0.3;b:0.2;a-and-b:0.1;ratio-b:1", "a:0.3;b:0.2;a-and-b:0.06"],
                "b:0.5;not-a-if-not-b:0.8;ratio-b:2",
            )
        ),
        *["form=ratios before=1 ratios=0", "form=ratios before=0 ratios=2;3", "form=ratios ratios=0.5"],
        *["ratios=5%", "before=0:0", "study=1;2", "form=study study=0;0;1;1", "form=study study=1;0;1;5"],
        *["form=study study=1;0;1;0 elsewhere=0.1", "form=study elsewhere=0"],
    ],
    "practice": ["stories=none", "faulty-alarm=99", "ask=twice", "given-as=rates healthy=981"],
}

REFUSED = [
    *[
        "",
        "Б",
        "150",
        "0.85",
        "10,0000",
        "1,00,0",
        "9 (2)",
        "10-3",
        "5-10",
        "-1",
        "1/0",
        "1/2/3",
        "(1",
        "2^200",
    ],
    *["1/2%", "1e99", "1" * 50, "Ж" * 200, "9^99*9^99*9^99*9^99", "0.5 of 20"],
]
ANSWERS = [
    *REFUSED,
    "1:4",
    "1/2 = 7%",
    "none",
    "250%",
    "undefined",
    "0",
    "1/201",
    "0.51%",
    "1/200",
    "1/2",
    "0.5",
]

# A lab, and what is typed in it in turn.
TYPED = [
    *(("sensor", {}, [(box, text)]) for box in ("detection", "cohort") for text in REFUSED),
    ("estimate", {}, [("faulty-alarms", "99"), ("faulty-tested", "2")]),
    ("partition", {}, [("table.0.0", ""), ("table.1.0", "Ж" * 30), ("table.9.9", "1"), ("table.0.1", "10")]),
    ("calculator", {"form": "counts"}, [("cohort.0.1", "1e9"), ("cohort.0.0", "1"), ("cohort.9.9", "1")]),
    ("calculator", {"form": "counts"}, [("cohort.0.0", "1"), ("form", "rates")]),
    ("calculator", {"form": "counts"}, [("cohort.0.0", "1e12")]),
    ("calculator", {"repeats": "2"}, [("repeats.0.hits", "3")]),
    ("calculator", {"form": "counts", "repeats": "2 without replacement"}, [("repeats.0.tries", "999")]),
    (
        "calculator",
        {
            "form": "counts",
            "table": "Ж:Д:Ш:Щ;Б:1/2:2/5:2/5;В:1/2:4/5:4/5",
            "repeats": "1 without replacement;1",
        },
        [("repeats.1.replaced", "no")],
    ),
    (
        "calculator",
        {"form": "counts"},
        [(f"cohort.{row}.{column}", "0") for column in (1, 0) for row in (0, 1)],
    ),
    *(("python", PYTHON, [("code", code)]) for code in ("\n" * 500, "1" * 20_000)),
]

# A form of the calculator, a box, and the cells that are pasted there.
PASTED = [
    ("rates", "table.0.0", "Ж\tД\tШ\tЩ\nБ\t1%\t30%\t1%\nВ\t2%\t30%\t1%\nГ\t3%\t40%\t1%"),
    ("rates", "table.0.0", "Ж\tД\tШ\nБ\t10\t3\nВ\t20\t4"),
    ("rates", "table.0.0", "Ж\tД\tШ\nБ\t10\t30\nВ\t20\t4"),
    ("study", "study.0", "\tД\tШ\nБ\t10\t3\nВ\t20\t4"),
    ("rates", "table.0.1", "1\t" * 20),
    *(
        (form, box, "1\t" * 20)
        for form, box in (("study", "study.0"), ("ratios", "before"), ("events", "known.a"))
    ),
]

# Each is a learner's code, or the value that their function returns.
PROGRAMS = [
    *[
        "“1”",
        "1 − 1",
        "1 × 1",
        "1 ÷ 1",
        "0,05",
        "…",
        "1\u200b",
        "1\x7f",
        "import б",
        "б",
        "",
        "input()",
        "while 1: print(1)",
    ],
    *[
        "raise KeyboardInterrupt",
        "raise SystemExit",
        "raise RecursionError",
        "raise MemoryError",
        "None + 1",
        "f = input",
    ],
    *(
        f"f = lambda x: {value}"
        for value in ("...", "'1'", "None", "1e999 * 0", "0", "50", "0.501", "10**400", "1 / x")
    ),
    "f = lambda x: x / 2 or None",
]
