# From SCOWL to a first move. `make help` lists the targets.
# No two pattern rules may fit one target, since make 3.81, as on macOS, picks otherwise than make 4.

PYTHON ?= python3
BIN := .venv/bin
BUILD := $(BIN)/guesstree-build
INSTALL := $(BIN)/python -m pip install -q --disable-pip-version-check
WORK := artifacts/build
MODE = normal
TIME_LIMIT = 120s
# The shipped trees count a lost game as a player's moves do.
USUAL_LOSS := --loss-cost 20
STRATEGIES := optimal recursive entropy steps words-left groups minimax ambiguity score letters

# The default game is built into the shipped trees, and any other into a folder of its own.
space := $() $()
OPTIONS_LENGTH := $(patsubst --length=%,%,$(filter --length=%,$(subst --length$(space),--length=,$(strip $(OPTIONS)))))
N := $(or $(lastword $(OPTIONS_LENGTH)),$(LENGTH),$(if $(filter equations,$(ANSWERS)),8,5))
GAME := $(if $(PUZZLE),--puzzle $(PUZZLE)) $(if $(ANSWERS),--answers "$(ANSWERS)") $(if $(GUESSES),--guesses "$(GUESSES)") \
	$(if $(LENGTH),--length $(LENGTH)) --mode $(MODE) $(OPTIONS)
ifeq ($(PUZZLE)$(ANSWERS)$(GUESSES)$(OPTIONS)$N$(MODE),5normal)
OUT := $(WORK)
TREE := artifacts/trees/%-5.json
PROOF := artifacts/proofs/optimal-5.json
AS_SHIPPED := $(USUAL_LOSS) --recorded $(PROOF)
else
OUT := $(WORK)/game-$(firstword $(shell echo $(GAME) | cksum))
TREE := $(OUT)/%.json
endif
TREES := $(patsubst %,$(TREE),entropy words-left optimal)
escaped = $(subst :,\:,$(subst $(space),\ ,$1))
# Codes are in no file, and these puzzles need no English list.
CODES := codes distinct-codes
is_one_of = $(filter $1,$(subst $(space),_,$2))
file_of = $(if $(call is_one_of,answers guesses accepted likely equations primes,$1),artifacts/lists/$1-$N.txt,$(if $(call is_one_of,$(CODES),$1),,$(escaped)))
NOT_ENGLISH := $(ANSWERS)$(filter $(CODES) mastermind bulls-and-cows nerdle primel,$(PUZZLE) $(subst =, ,$(OPTIONS)))
LISTS := $(call file_of,$(or $(ANSWERS),$(if $(NOT_ENGLISH),,answers))) $(call file_of,$(or $(GUESSES),$(if $(NOT_ENGLISH),,guesses)))
# The files that OPTIONS names, such as that of --exclude, are lists too.
LISTS += $(wildcard $(subst =, ,$(OPTIONS)))
RECIPE := $(wildcard artifacts/scowl/* pipeline/*/exclusions/* pipeline/*/everyday.txt pipeline/*/lists.py)

.PHONY: all help lists extract shapes shipped prove certify site tournament test test-long lint lock bench clean
.SUFFIXES:

all: $(OUT)/shown.stamp ## build lists, matrix and three trees; also with PUZZLE= ANSWERS= GUESSES= LENGTH= MODE= OPTIONS=
help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-11s %s\n", $$1, $$2 }' Makefile

# The install translates the kernels, and the last step compiles them for this processor.
.venv/installed: pyproject.toml requirements-dev.txt $(wildcard solver/*/kernels/*.py solver/*/engine/layout.py)
	@$(PYTHON) -c 'import sys; sys.exit("error: guesstree needs Python 3.11 or later, and this is %d.%d. Name another, as in make PYTHON=python3.12." % sys.version_info[:2] if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(if $(wildcard $@),,--clear) .venv
	$(INSTALL) -c requirements-dev.txt editables hatchling "numba; python_version < '3.14' or platform_machine != 'x86_64' or sys_platform != 'darwin'"
	$(INSTALL) -c requirements-dev.txt --no-build-isolation -e .
	$(BIN)/python -m compileall -q solver pipeline
	$(BIN)/python -c 'from guesstree.kernels import native; native.load()'
	@touch $@
.venv/installed-dev: .venv/installed
	$(INSTALL) -r requirements-dev.txt
	@touch $@

# A list is replaced only when the recipe is newer than it, so that an edit by hand survives.
ENGLISH := $(patsubst %,artifacts/lists/%-$N.txt,answers guesses accepted likely)
lists: $(WORK)/lists-$N.stamp $(ENGLISH) ## build the lists; LENGTH=4 to 8
$(WORK)/lists-%.stamp: $(RECIPE) | .venv/installed
	$(BUILD) lists --length $* --out $(WORK)/lists
	@touch $@
$(ENGLISH): $(RECIPE) | $(WORK)/lists-$N.stamp
	cp $(WORK)/lists/$(@F) $@.partial && mv $@.partial $@
$(patsubst %,artifacts/lists/%.txt,equations-5 equations-6 equations-7 equations-8 primes-5): pipeline/guesstree_pipeline/numbers.py | .venv/installed
	$(BUILD) numbers --out $(@D) >/dev/null
extract: .venv/installed ## remake the SCOWL extract from the folder SCOWL=
	$(BUILD) extract --scowl "$(or $(SCOWL),/usr/share/dict/scowl)" --out artifacts/scowl
shapes: .venv/installed ## draw the letter shapes for screenshots again, from the fonts under FONTS=
	$(BUILD) shapes --fonts "$(or $(FONTS),/usr/share/fonts)" --out artifacts/shapes

$(OUT)/matrix.parquet: $(LISTS) | .venv/installed
	$(BUILD) matrix $(GAME) --out $@
$(TREE): $(OUT)/matrix.parquet
	$(BUILD) tree $(GAME) --matrix $< --strategy $* --out $@ >/dev/null
# A tree that the time limit cut short is dated back, so that the next run goes on with it.
# The tree from before is kept, to show what an edit to the lists has changed.
BEFORE := $(OUT)/before.json
$(subst %,optimal,$(TREE)): $(OUT)/matrix.parquet $(PROOF)
	@if test -f $@; then cp $@ $(BEFORE); else rm -f $(BEFORE); fi
	$(BUILD) tree $(GAME) --matrix $< $(AS_SHIPPED) --time-limit $(TIME_LIMIT) --out $@ --json >$(OUT)/optimal.verdict
	@grep -q '"complete": true' $(OUT)/optimal.verdict || touch -t 200001010000 $@
$(OUT)/shown.stamp: $(TREES) | $(if $(NOT_ENGLISH),,lists)
	$(BIN)/guesstree compare $(TREES)
	@if test -f $(BEFORE) && ! cmp -s $(BEFORE) $(lastword $(TREES)); then echo; echo "What has changed:"; $(BIN)/guesstree diff $(BEFORE) $(lastword $(TREES)); echo; fi
	$(BIN)/guesstree next --no-config --tree $(lastword $(TREES))
	@touch $@

# The other shipped trees. A name such as 5-hard gives the length and the mode.
PROVED := 5 5-hard 6 6-hard
NUMBERS := equations-6 equations-8 primes-5
LIKELY := 5 6
# A player's loss cost is the puzzle's limit plus 14.
PUZZLES := mastermind bulls-and-cows peaks
mastermind := --puzzle mastermind --loss-cost 24
bulls-and-cows := --puzzle bulls-and-cows --loss-cost 24
peaks := --puzzle peaks --answers likely $(USUAL_LOSS)
word500 := --puzzle word500 --answers likely --loss-cost 22
# No proof covers these openers on `likely`. docs/figures.md says how they were chosen.
likely_5-hard := slant
likely_6-hard := castle
likely_word500 := stale
game = --length $(firstword $(subst -, ,$1)) --mode $(if $(findstring hard,$1),hard,normal)
lists_of = $(foreach name,answers guesses likely,artifacts/lists/$(name)-$(firstword $(subst -, ,$1)).txt)
numbers = --answers $(subst -, --length ,$1)
.SECONDEXPANSION:
shipped: all $(patsubst %,artifacts/trees/%.json,$(PROVED:%=optimal-%) $(PROVED:%=likely-%) $(NUMBERS) $(PUZZLES) word500) $(patsubst %,artifacts/openings/%.json,likely-5 likely-6 equations-8 primes-5) ## bring every shipped file up to date
$(patsubst %,artifacts/trees/optimal-%.json,$(filter-out 5,$(PROVED))): artifacts/trees/optimal-%.json: artifacts/proofs/optimal-%.json $$(call lists_of,$$*) | .venv/installed
	$(BUILD) tree $(call game,$*) $(USUAL_LOSS) --recorded $< --out $@
$(LIKELY:%=artifacts/trees/likely-%.json): artifacts/trees/likely-%.json: artifacts/proofs/likely-%.json $$(call lists_of,$$*) | .venv/installed
	$(BUILD) tree $(call game,$*) --answers likely $(USUAL_LOSS) --recorded $< --out $@
$(LIKELY:%=artifacts/trees/likely-%-hard.json): artifacts/trees/likely-%.json: $$(call lists_of,$$*) | .venv/installed
	$(BUILD) tree $(call game,$*) --answers likely $(USUAL_LOSS) --opener $(likely_$*) --out $@
artifacts/openings/likely-%.json: $$(call lists_of,$$*) | .venv/installed
	$(BUILD) openings --length $* --out $(@D)
$(NUMBERS:%=artifacts/trees/%.json): artifacts/trees/%.json: artifacts/proofs/%.json artifacts/lists/%.txt | .venv/installed
	$(BUILD) tree $(call numbers,$*) $(USUAL_LOSS) --recorded $< --out $@
$(NUMBERS:%=artifacts/openings/%.json): artifacts/openings/%.json: artifacts/lists/%.txt | .venv/installed
	$(BUILD) openings $(call numbers,$*) --out $(@D)
$(PUZZLES:%=artifacts/trees/%.json): artifacts/trees/%.json: artifacts/proofs/%.json | .venv/installed
	$(BUILD) tree $($*) --recorded $< --out $@
artifacts/trees/peaks.json: $(call lists_of,5)
artifacts/trees/word500.json: $(call lists_of,5) | .venv/installed
	$(BUILD) tree $(word500) --opener $(likely_word500) --out $@
prove: $(PROVED:%=prove-%) $(LIKELY:%=prove-likely-%) $(NUMBERS:%=prove-%) $(PUZZLES:%=prove-%) ## prove the shipped optimal trees over all openers, and record the openers; half an hour or more
$(NUMBERS:%=prove-%): prove-%: artifacts/lists/%.txt .venv/installed
	$(BUILD) tree $(call numbers,$*) $(USUAL_LOSS) --record artifacts/proofs/$*.json --out artifacts/trees/$*.json
$(PROVED:%=prove-%): prove-%: .venv/installed
	$(BUILD) tree $(call game,$*) $(USUAL_LOSS) --record artifacts/proofs/optimal-$*.json --out artifacts/trees/optimal-$*.json
$(LIKELY:%=prove-likely-%): prove-likely-%: .venv/installed
	$(BUILD) tree $(call game,$*) --answers likely $(USUAL_LOSS) --record artifacts/proofs/likely-$*.json --out artifacts/trees/likely-$*.json
$(PUZZLES:%=prove-%): prove-%: .venv/installed
	$(BUILD) tree $($*) --record artifacts/proofs/$*.json --out artifacts/trees/$*.json
certify: .venv/installed ## write a certificate for the shipped five-letter tree, and check it
	@mkdir -p $(WORK)
	$(BUILD) tree $(USUAL_LOSS) --recorded artifacts/proofs/optimal-5.json --certificate $(WORK)/optimal-5.certificate --out $(WORK)/certified.json >/dev/null
	$(BIN)/guesstree-check artifacts/trees/optimal-5.json $(WORK)/optimal-5.certificate

SITE = $(WORK)/site
OPENERS := $(foreach word,adieu audio stare raise crane slate,$(WORK)/openers/$(word)-normal.json $(WORK)/openers/$(word)-hard.json)
site: $(OPENERS) ## write the static site to SITE=, with trees for the commonest openers
	$(BIN)/guesstree site --out "$(SITE)" $(OPENERS:%=--tree %)
$(WORK)/openers/%.json: $(call lists_of,5) | .venv/installed
	$(BUILD) tree --answers likely --strategy search --opener $(subst -, --mode ,$*) --out $@ >/dev/null

ENTRANTS := $(foreach n,5 6,$(STRATEGIES:%=$(WORK)/tournament/%-$n.json))
tournament: $(ENTRANTS) .venv/installed-dev ## build and compare every strategy at both lengths
	$(BIN)/guesstree compare $(ENTRANTS) --plot docs/images/tournament.png
$(WORK)/tournament/%-5.json: $(call lists_of,5) | .venv/installed
	$(BUILD) tree --length 5 --strategy $* $(if $(filter optimal,$*),$(USUAL_LOSS) --recorded artifacts/proofs/optimal-5.json) --out $@ >/dev/null
$(WORK)/tournament/%-6.json: $(call lists_of,6) | .venv/installed
	$(BUILD) tree --length 6 --strategy $* $(if $(filter optimal,$*),$(USUAL_LOSS) --recorded artifacts/proofs/optimal-6.json) --out $@ >/dev/null

PYTEST = $(BIN)/python -m compileall -q solver pipeline && $(BIN)/pytest -q -n auto --maxprocesses 4
test: .venv/installed-dev ## run the quick tests; GUESSTREE_REFERENCE= names the published lists
	$(PYTEST) -m "not long and not installs" $(TESTS)
test-long: .venv/installed-dev ## run the others: browsers, a cluster, fuzzing, large games and the manual's examples
	$(PYTEST) -m long --dist worksteal $(TESTS)
lint: .venv/installed-dev ## run ruff, mypy and import-linter
	$(BIN)/ruff check . && $(BIN)/ruff format --check . && $(BIN)/mypy && $(BIN)/lint-imports
lock: .venv/installed-dev ## pin the development environment again
	$(BIN)/uv pip compile -q pyproject.toml --all-extras --group dev --universal --python-version 3.11 --no-header --no-annotate -o requirements-dev.txt
bench: .venv/installed-dev ## measure; BENCH= picks parts, and PEER=, RIVAL=, TABLES=, RELEASE=, DODDLE= and PICTURES= name what to compare with or read (docs/figures.md)
	$(BIN)/python -m compileall -q solver pipeline
	$(BIN)/python -m benchmarks $(if $(PEER),--peer "$(PEER)") $(if $(RIVAL),--rival "$(RIVAL)") $(if $(TABLES),--tables "$(TABLES)") $(if $(RELEASE),--release "$(RELEASE)") $(if $(PICTURES),--pictures "$(PICTURES)") $(if $(DODDLE),--doddle "$(DODDLE)") $(BENCH)
clean: ## delete matrices, checkpoints and the trees of other games
	rm -rf $(WORK) artifacts/trees/*.checkpoint
