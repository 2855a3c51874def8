"""The part of a site's catalogue that its scripts and styles need, in forms that take no code to read."""

import re

from bayes_core.messages import _, has_catalogue, ngettext, per_language, pgettext
from bayes_site.assets.messages import Message

# A plural rule is a program, which the page's policy would not run. shared/messages.js reads this table.
COUNTS = range(200)


@per_language(maxsize=2)  # Every page asks.
def translations(messages: tuple[Message, ...]) -> tuple[dict[str, object], str]:
    """The scripts' catalogue and the styles' declarations. Whatever stays in English is left out."""
    if not has_catalogue():
        return {}, ""
    scripts: dict[str, object] = {}
    styles = {}
    for text, plural, context, css_property in messages:
        if plural:
            said = [ngettext(text, plural, count) for count in COUNTS]
            if said != [text if count == 1 else plural for count in COUNTS]:
                forms = list(dict.fromkeys(said))
                rule = "".join(str(forms.index(form)) for form in said)
                scripts[f"{text}\0{plural}"] = {"forms": forms, "rule": rule}
        elif (translation := pgettext(context, text) if context else _(text)) == text:
            continue
        elif css_property:
            styles[css_property] = re.sub(r'["\\<\x00-\x1f]', lambda x: f"\\{ord(x[0]):06x} ", translation)
        else:
            scripts[f"{context}\x04{text}" if context else text] = translation
    return scripts, "".join(f'{name}:"{text}";' for name, text in styles.items())
