"""What several test files share."""

import pytest

pytest.register_assert_rewrite(*(f"{__name__}.{name}" for name in ("calculator", "labs", "saving")))
