"""Plain data as YAML that a person can edit."""

import io
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.representer import SafeRepresenter


class _Representer(SafeRepresenter):
    def ignore_aliases(self, data: Any) -> bool:
        return True


_Representer.add_representer(
    str, lambda out, text: out.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)
)


def as_yaml(keys: dict[str, Any], is_compact: bool = True) -> str:
    """Compact YAML has each innermost list or set of keys on one line."""
    yaml = YAML(typ="safe", pure=True)
    yaml.Representer = _Representer
    yaml.default_flow_style = None if is_compact else False
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.width = 110
    yaml.indent(mapping=2, sequence=4, offset=2)
    text = io.StringIO()
    yaml.dump(keys, text)
    return text.getvalue()
