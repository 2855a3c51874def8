"""A small site in English and Spanish, with a page in German, one in Chinese and one in Arabic."""

from bayes_site.reading.translating.findings import fingerprint

LESSON = """---
redirect-from: old-trip
moved-from:
  later: journey
---

# The trip

:::{scenario} commute
:item: day
:opposite: On time
:clues: Late = She is late.

| Journey | Share | Late |
|---|---|---|
| Bike | 70% | 5% |
| Bus | 30% | 20% |
:::

## How she came

:::{lab} partition
:id: journey
:scenario: commute
:ask: Bus
:::

It is {live}`journey.posterior.Bus`, or {value}`commute.posterior ask=Bike`.{pin}`journey.posterior > 50%`
Try [the bike](?journey.ask=Bike), the {term}`prior`, or [the next lesson](later.md#more).

## Your turn {#turn}

:::{lab} predict
:id: pick
:choices: By bike | By bus
:right: By bus

How did she come?

---

By bus.
:::

:::{lab} quiz
:id: quiz
:answer: journey.posterior

How likely is the bus?

---

Count.

---

Divide.
:::

:::{lab} python
:id: code

```python starter
x = ...  # Fill it in.
```

```text checks
Is one
>>> x
1
```
:::
"""

SPANISH = f"""---
translated-from: {fingerprint(LESSON)}
---

# El viaje

:::{{scenario}} commute
:item: día, días; gender: m
:opposite: Puntual
:clues: Late = Llega tarde.

| Viaje | Parte | Tarde |
|---|---|---|
| Bici | | |
| Autobús | 30% | 20% |
:::

## Cómo llegó

:::{{lab}} partition
:id: journey
:::

Es {{live}}`journey.posterior.Bus`, o {{value}}`commute.posterior ask=Bici`.{{pin}}`journey.posterior > 50%`
Prueba [la bici](?journey.ask=Bike), la {{term}}`previa <prior>` o [la lección siguiente](later.md#more).

## Mañana te toca {{#turn}}

:::{{lab}} predict
:id: pick
:choices: En bici | En autobús

¿Cómo vino?

---

En autobús.
:::

:::{{lab}} quiz
:id: quiz

¿Qué probabilidad tiene el autobús?

---

Cuenta.

---

Divide.
:::

:::{{lab}} python
:id: code

```python starter
x = ...  # Complétalo.
```
:::
"""

CATALOGUE = """
msgctxt "after a link to a page with no translation"
msgid "(in {language})"
msgstr "(en {language})"

msgid "This page has not been translated"
msgstr "Esta página no está traducida"

msgid "There is no page at this address"
msgstr "No hay ninguna página en esta dirección"

msgid "Skip to the text"
msgstr "Saltar al texto"
"""
NOTE = "Traducción escrita por un modelo."

TRANSLATED = {
    "site.toml": 'title = "Trips"\nbase-url = "https://example.org/course/"\ntranslations = ["es"]\n'
    'nav = ["glossary", "later"]\n\n[[parts]]\ntitle = "Count"\nlessons = ["trip", "later"]\n',
    "index.md": "# Trips\n\n:::{include} lessons\n:::\n",
    "trip.md": LESSON,
    "later.md": "# Later\n\n## More {#more}\n\n:::{lab} sensor\n:id: alarm\n:::\n",
    "glossary.md": "# Glossary\n\nPrior\n: The chance before.\n",
    "german.md": "---\nlanguage: de\n---\n# Die Größe\n\n## Prüfung\n\n:::{lab} sensor\n:id: alarm\n:::\n",
    "chinese.md": "---\nlanguage: zh\n---\n# 定理\n\n## 公式\n\n贝叶斯定理把先验概率变成后验概率。\n",
    "arabic.md": "---\nlanguage: ar\n---\n# الاحتمال\n",
    "locale/es.po": CATALOGUE,
    "locale/de.po": 'msgid "Skip to the text"\nmsgstr "Zum Text"\n\n'
    'msgid "Expected numbers of {items}"\nmsgstr "Erwartet: {items}"\n',
    "es/site.toml": f'title = "Viajes"\nreview-note = "{NOTE}"\n\n[[parts]]\ntitle = "Contar"\n',
    "es/index.md": "# Viajes\n\n:::{include} lessons\n:::\n",
    "es/trip.md": SPANISH,
    "es/glossary.md": "# Glosario\n\nPrevia\n: La probabilidad de antes.\n",
}
