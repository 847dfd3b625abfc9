"""`--control 1965`: the four operations as §4 publishes them, under the control that §7 plans."""

from sls.operations.published.plan import Step as Step
from sls.operations.published.plan import as_published as as_published
from sls.operations.published.stopping import ending as ending
