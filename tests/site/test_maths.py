"""Formulas come out as their authors meant, or the build says where and what to write."""

import html
import io
import re

import pytest
from fontTools.ttLib import TTFont

from tests.support.lessons import ALARM, html_of, only_problem, problems, prose, read


def shown(folder, text, **files):
    """Inline formulas in ‹›, displayed ones in «», a row's end as ⏎ and a cell's as ¦."""
    page = html_of(folder, text, **files)
    page = re.sub(r'</math>(<wbr>|</?span[^>]*>)*<math( display="block")?>(?=<mo)', "", page)
    page = re.sub(r'(?s)<math display="block">(.*?)</math>', r"«\1»", page)
    marks = {"<math>": "‹", "</math>": "›", "</mtd></mtr><mtr>": "⏎", "</mtd><mtd": "¦<mtd"}
    page = re.sub(r'<mtd style="width: [\d.]+%"></mtd>', "", page)
    for markup, mark in marks.items():
        page = page.replace(markup, mark)
    return html.unescape(re.sub("<[^>]*>", "", page)).replace("\u2061", "").replace("\xa0", " ")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\(x\), \\(y\\), $`z`$, {math}`w`", "‹x›, ‹y›, ‹z›, ‹w›"),
        (r"Let $X $ be, so $ 0 \le X $ and $ 1/2 $.", "Let ‹X› be, so ‹0≤X› and ‹1/2›."),
        (r"\[P(A)=0.5\]", "«P(A)=0.5»"),
        ("\\[\nx\n- y\n\\]", "«x−y»"),
        ("```math\nx\n```\n```{math}\ny\n\nz\n```", "«x»«y⏎z»"),
        ("$$\n\nx\n\n$$", "«x»"),
        ("$$\nx\n$$ is it.\n\n$$y$$,", "«x»is it.«y,»"),
        ("So $$\nx\n$$\n\nand\n\n$$\ny\n$$", "So «x»and«y»"),
        ("- a\n  $$\n  x\n  $$\n- b", "a«x»b"),
        ("If $$A$$ then $$A = B$$.\n\n$$C$$", "If ‹A› then ‹A=B›.«C»"),
        ("If $$A$$:\n\n- $$A = B$$.\n- $$C \\tag{2}$$", "If ‹A›:‹A=B.›«C»‹(2)›"),
        ("$X\u0304_n \\text{is θ\u0302}$", "‹X‾nis θˆ›"),
        (r"A fee of $5 ($n$ times).", "A fee of $5 (‹n› times)."),
        (r"p$<$0.05, 2$\times$2, $ np $, $3 sd + 1$", "p‹<›0.05, 2‹×›2, ‹np›, ‹3sd+1›"),
        (r"\[1/2\]", "«1/2»"),
        ("$a &le; b$", "‹a≤b›"),
        (r"$\text{# log_odds, Q \& A, \$ 5}$", "‹# log_odds, Q & A, $ 5›"),
        ("\\begin{equation*}%\\label{a}\nb\n\\end{equation*}", "«b»"),
        (r"$\let\old\phi \let\phi\varphi \let\varphi\old \phi \varphi$", "‹φϕ›"),
        (r"$\let\old\hat \renewcommand{\hat}[1]{\old{#1#1}} \hat x$", "‹xxˆ›"),
        ("$$\\begin{align} a \\\\ b \\end{align}$$ {#eq-a}", "«a⏎b»‹(1)›"),
        (r"$$\begin{array}{cc} a & b \\ c \end{array}$$", "«a¦b⏎c¦»"),
        ("$P($heads$) = 0.5$", "‹P(›heads‹)=0.5›"),
        (r"$(9,415 + 90) \times (5 - 1,250)$", "‹(9,415+90)×(5−1,250)›"),
        ("If $x$ then $$x = y$$ holds.", "If ‹x› then «x=y» holds."),
        (r"$$\text{when $x$ is} \mbox{ so}$$", "«when x is so»"),
        (r"$\text{if $x$}$", "‹if x›"),
        (r"$$0.2 \\ 1 - p$$", "«0.2⏎1−p»"),
        (r"$$a &= b \\[3pt] &= c \\$$", "«a¦=b⏎¦=c»"),
        (r"$$a \newline [b, c]$$", "«a⏎[b,c]»"),
        (r"$$\begin{split} a &= b \\ &= c \end{split}$$", "«a¦=b⏎¦=c»"),
        ("\\begin{eqnarray*}\na &=& b \\\\\n&& + c\n\\end{eqnarray*}", "«a¦=b⏎¦+c»"),
        (r"\begin{alignat*}{2} a &= b & c &= d \end{alignat*} and so on", "«a¦=b¦c¦=d»and so on"),
        (r"$\sum_{\substack{i \\ j}} 1, \dotsc, n$", "‹∑i⏎j1,...,n›"),
        (r"$\left< x \right> \approx* y^\*$", "‹⟨x⟩≈∗y∗›"),
        ("$$\nx\n% later\n+ y \\\\ % too\nz %%private%%\n$$", "«x+y⏎z»"),
        (r"$5% + p% = \frac{5%}{2} \text{5% of} 5 %$", "‹5%+p%=5%25% of5%›"),
        (r"$\text{x}^{}_{}$", "‹x›"),
    ],
)
def test_what_a_formula_shows(tmp_path, text, expected):
    assert shown(tmp_path, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 or 10$.",
        "5$, 10$ or 5 $ + 6 $",
        "Cost ($) and loss ($)",
        "df$x and df$y",
        "cor(x$a,x$b)",
        "The costs are 5 $, 10 $ and 20 $.",
        "P(~A) and P(~(A or B)), ~$5–~$10",
        "p^2+q^2",
        "$HOME and $PATH, the $ sign and the $ sign",
        "US$5, $5 = half of $ 10",
    ],
)
def test_money_stays_text(tmp_path, text):
    assert shown(tmp_path, text) == text


@pytest.mark.parametrize(
    ("tex", "numbers"),
    [
        (r"\frac{90}{9,415}", ["90", "9,415"]),
        ("P(X > 1,500) + f(10,000)", ["1,500", "10,000"]),
        ("f(2, 200) + g(2{,}200) + h(2,20)", ["2", "200", "2,200", "2", "20"]),
        ("t_{0.05,100}", ["0.05", "100"]),
    ],
)
def test_commas(tmp_path, tex, numbers):
    assert re.findall("<mn>([^<]*)", html_of(tmp_path, f"${tex}$")) == numbers


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            r"$\mathrm{Beta}(2,200)$",
            "1: “2,200” could be read in two ways. Write 2{,}200 for one number, or 2, 200",
        ),
        ("$[1,100]$", "1: “1,100” could be"),
        ("$F_{2,100}$", "1: “2,100” could be"),
        ("$n = 10,100,1000$", "1: “10,100” could be"),
        ("$$\nx = 0.2 % check this\n$$", "2: Is this % a comment?"),
        ("```math\nx\ny = 2% check\n```", "3: Is this % a comment?"),
        (r"$\boxed{1 \\ 2}$", r"1: A \\ inside braces"),
        (r"$\\{1, 2\\}$", r"1: A \\ inside braces"),
        (r"$a \\le b$", r"1: Write \le with one backslash."),
        (r"$x\_1$", "1: Write a subscript as _"),
        ("Let $x = 1 and so on.", "1: Is this $ the start of a formula?"),
        ("$$\nx\n\nSome words follow.\n\n$$y$$", "1: This $$ has no partner"),
        ("$$\n\\begin{align} x\n$$", r"2: \begin{align} is never closed."),
        (r"$\def\a{\a}\a$", "1: This formula's macros never end."),
        (r"$\newcommand{\a}{#1}$", r"1: Give the number of \a's arguments"),
        (r"$$x \tag{1} \tag{2}$$", r"1: One line has two \tag"),
        ("$$x \\label{one}$$\n\n$$y \\label{one}$$", "3: Line 1 already has the label “one”."),
        (
            "$$x \\label{total}$$\n\n$$\ny\n\\eqref{totl}\n$$",
            "5: There is no label “totl”. Did you mean “total”?",
        ),
        ("See @eq-none.", "1: There is no label “eq-none”."),
        ("$" + "{" * 9000 + "$", "1: A formula can have 10,000 characters, nested 50 deep."),
    ],
    ids=lambda value: value[:30],
)
def test_mistakes(tmp_path, text, expected):
    assert only_problem(tmp_path, text).startswith(expected)


def test_equations_are_numbered_through_the_page(tmp_path):
    text = r"""
See \eqref{d}, $\eqref{b}$, {eq}`c`, @eq-e, \ref{a} and \eqref{star}.

\begin{equation} a \label{a} \end{equation}

$$\begin{align} x \\ y \nonumber \\ b \label{b} \\ s \tag{\ast} \label{star} \end{align}$$

$$u$$

$$c$$ (c)

```{math}
:label: d
d
```

$$
e
$$ {#eq-e}

$$t \tag{3a}$$

\begin{equation*} v \end{equation*}
"""
    assert shown(tmp_path, text) == (
        "See (5), (3), (4), Equation 6, 1 and (∗)."
        "«a»‹(1)›«x¦(2)⏎y⏎b¦(3)⏎s¦(∗)»«u»«c»‹(4)›«d»‹(5)›«e»‹(6)›«t»‹(3a)›«v»"
    )
    page = html_of(tmp_path, text)
    assert set(re.findall('href="#([^"]*)', page)) == set(re.findall(' id="([^"]*)', page))


def test_a_reference_reaches_another_page(tmp_path):
    pages = read(
        tmp_path, {"a.md": "{eq}`eq-far` [it](b.md#eq-far)", "b.md": "$$x$$ (eq-near)\n\n$$y$$ (eq-far)"}
    )
    assert prose(pages["a"]) == '<p><a href="../b/#eq-far">(2)</a> <a href="../b/#eq-far">it</a></p>\n'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$$\\newcommand{\\E}{\\mathbb{E}}$$\n\n$\\E X$", "‹𝔼X›"),
        ("\\newcommand{\\f}[2][p]{#1(#2)}\n\\def\\g#1{\\f[q]#1}\n\n$\\f{x} \\g y$", "‹p(x)q(y)›"),
        (r"$\newcommand{\P}{A}\P$ $\renewcommand{\P}{B}\P$ $\providecommand{\P}{C}\P$", "‹A› ‹B› ‹B›"),
        (r"$\newcommand{\todo}[1]{}x \todo{private}$", "‹x›"),
        (r"$\newcommand{\m}[1]{\cdot#1x}\m\beta \m y$", "‹⋅βx⋅yx›"),
        (r"$\DeclareMathOperator{\E}{\mathbb{E}}\DeclareMathOperator*{\am}{am} \E \am_x$", "‹𝔼amx›"),
        (r"$$\def\nl{\\} 1 \nl 2$$", "«1⏎2»"),
        ("---\nmath:\n  '\\f': 'g(#1)'\n---\n$\\f{x} \\site$", "‹g(x)S›"),
    ],
)
def test_macros(tmp_path, text, expected):
    assert shown(tmp_path, text, macros_tex="\\newcommand{\\site}{S} % 50% of them\n").strip() == expected


def test_a_macro_can_hold_a_value(tmp_path):
    assert "‹1%›" in shown(tmp_path, f"$\\def\\v#1{{\\value{{alarm.#1}}}} \\v{{prior}}$\n\n{ALARM}")


def test_a_pages_macros_are_its_own_and_the_sites_are_checked(tmp_path):
    files = {"a.md": r"$\def\mine{x}$", "b.md": r"$\mine$", "macros.tex": "\\def\\a{b}\n\\title{Notes}"}
    found = [(problem.file[-4:], problem.line) for problem in problems(tmp_path, files)]
    assert found == [("b.md", 1), (".tex", 2)]


def test_the_font_holds_every_character_of_the_formulas(notes):
    page = (notes / "maths/index.html").read_text(encoding="utf-8")
    (font,) = notes.glob("assets/stix*")
    (sheet,) = notes.glob("assets/site.*.css")
    assert font.name in page
    assert set(re.findall(r"stix[\w.-]+", sheet.read_text(encoding="utf-8"))) == {font.name}
    held = TTFont(io.BytesIO(font.read_bytes())).getBestCmap()
    used = set(html.unescape(re.sub("<[^>]*>", "", "".join(re.findall("<math.*?</math>", page)))))
    assert {"ℱ", "𝔼", "⌊", "ϱ"} < used
    # The italic of ϱ is what is drawn, and a variation selector has no glyph.
    assert {char for char in used | {"𝜚"} if ord(char) not in held} <= {"\ufe00", "\ufe01"}
