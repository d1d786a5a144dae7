"""auditwheel, made to carry the X libraries too.

Cairo needs them, and manylinux takes them for granted, but a cluster's nodes and containers have none.
"""

import json
import sys
import tempfile
from pathlib import Path

from auditwheel import policy
from auditwheel.libc import Libc
from auditwheel.main import main

policies = json.loads(policy._POLICY_JSON_MAP[Libc.GLIBC].read_text())
for each in policies:
    each["lib_whitelist"] = [name for name in each["lib_whitelist"] if not name.startswith("libX")]

with tempfile.TemporaryDirectory() as folder:
    narrower = policy._POLICY_JSON_MAP[Libc.GLIBC] = Path(folder, "policy.json")
    narrower.write_text(json.dumps(policies))
    sys.exit(main())
