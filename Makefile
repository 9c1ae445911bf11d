# make             build build/gridsolve
# make run         install what is missing, build and serve (FLAGS="--port 9000")
# make test        install what is missing, and run the unit and black-box tests
# make unit        only the C tests (ONLY=rook for one folder, SANITIZE=1 for ASan and UBSan)
# make test-proxy  the shipped HAProxy configuration, on loopback
# make test-schedulers  a count in parts under GNU parallel and Slurm (as root)
# make test-image  build the container with buildah and run it (as root)
# make test-docker the container under a Docker engine, and the manifests before Kubernetes
# make test-arm    cross-build for aarch64, and run the rook tests and count instructions in qemu
# make test-page   lint the page and openapi.yaml, and test the page in Chromium and Firefox
# make lint        the formatters and linters for C, Python and shell (ONLY= as above)
# make bench       speed beside the peers (ONLY= a group that docs/benchmarks.md names)
# make soak        minutes of mixed load and killed workers (SOAK_SECONDS=180)
# make fuzz        libFuzzer over the readers and the operations (FUZZ_SECONDS=120 each)
# make install     to PREFIX, under DESTDIR

PREFIX ?= /usr/local
PYTHON ?= /usr/bin/python3
CFLAGS ?= -O3 -g -fstack-protector-strong
SOAK_SECONDS ?= 180
FUZZ_SECONDS ?= 120

BUILD := build
ifdef SANITIZE
BUILD := build/sanitize
SANITIZERS := -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
endif

WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
	-Wformat=2 -Wundef -Wvla -Wwrite-strings -Wno-missing-field-initializers \
	$(if $(WERROR),-Werror)
LANGUAGE := -std=gnu11 -D_GNU_SOURCE -pthread -ffp-contract=off -Isrc
# gcc 12 for aarch64 crashes on some loops that it would vectorise with these.
WORKAROUNDS := $(if $(findstring aarch64,$(shell $(CC) -dumpmachine)),-fno-builtin-fmax -fno-builtin-fmin)
COMPILE = $(CC) $(LANGUAGE) $(WORKAROUNDS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(SANITIZERS)
LIBRARIES := -lmicrohttpd -lcjson -lgmp -lplanarity -lcadical -lstdc++ -lm
SUBMAKE_FLAGS = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(nproc))
IN_TESTS := cd tests && PYTHONDONTWRITEBYTECODE=1 $(PYTHON) -m
PYTEST := $(IN_TESTS) pytest -q -p no:cacheprovider

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
FOLDER := $(or $(ONLY),*)
SOURCES := $(filter-out src/cli/main.c,$(wildcard src/*/*.c src/*/*/*.c))
UNITS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/$(FOLDER)/test_*.c))
PEERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/*_peer.c))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/fuzz_*.c))
C_FILES = $(wildcard $(foreach top,src tests,$(top)/$(FOLDER)/*.[ch] $(top)/$(FOLDER)/*/*.[ch]))

.PHONY: all run test test-proxy test-schedulers test-image test-docker test-arm test-page unit lint lint-c \
	bench soak fuzz fuzzers install uninstall clean
.SECONDEXPANSION:

all: $(BUILD)/gridsolve

$(BUILD)/gridsolve: $(BUILD)/src/cli/main.o $(BUILD)/libgridsolve.a
	@echo "  LD $@"
	@$(COMPILE) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

# Appended, not inserted: files in different folders share names.
$(BUILD)/libgridsolve.a: $(call objects,$(SOURCES))
	@rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) -MMD -MP -c -o $@ $<

# Fused multiplication is off, so that plans and seeded answers are the same on every processor.
# These kernels keep their bounds with or without it, and are quicker with it.
$(foreach folder,dense modular real,$(BUILD)/src/rook/$(folder)/%.o): LANGUAGE += -ffp-contract=fast
$(BUILD)/src/web/assets.o: openapi.yaml $(wildcard src/web/page/* src/web/page/*/*)
# cmocka 2 deprecates assert_in_range, whose successors cmocka 1 lacks.
$(BUILD)/tests/%.o: WARNINGS += -Itests -Wno-unused-parameter -Wno-deprecated-declarations

# A test links with the C files beside it that are not tests: generators and plain oracles.
beside = $(call objects,$(filter-out $(1)test_%,$(wildcard $(1)*.c)))
$(UNITS): $(BUILD)/%: $(BUILD)/%.o $$(call beside,$$(dir $$*)) $(BUILD)/libgridsolve.a
	@$(COMPILE) $(LDFLAGS) -o $@ $^ -lcmocka $(LIBRARIES)

$(PEERS): %: %.o $(BUILD)/libgridsolve.a
	@$(COMPILE) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

$(FUZZERS): %: %.o $(BUILD)/libgridsolve.a
	@$(COMPILE) $(LDFLAGS) -fsanitize=fuzzer -o $@ $^ $(LIBRARIES)

run:
	@.ci/packages build
	@$(MAKE) $(SUBMAKE_FLAGS) all
	exec $(BUILD)/gridsolve serve $(FLAGS)

test:
	@.ci/packages build test
	@$(MAKE) $(SUBMAKE_FLAGS) all unit
	@$(MAKE) $(SUBMAKE_FLAGS) unit SANITIZE=1
	$(PYTEST) api input cli server worker docs docker/test_platforms.py

test-proxy: all
	@.ci/packages test proxy
	$(PYTEST) docker/test_proxy.py

test-schedulers: all
	@.ci/packages test schedulers
	$(PYTEST) schedulers

test-image:
	@.ci/packages test image
	$(PYTEST) -rP --show-capture=stdout docker/test_image.py

test-docker: all
	@.ci/packages test
	$(PYTEST) docker/test_engine.py docker/test_kubernetes.py

test-arm:
	@.ci/packages build test arm
	tests/arm/run
	tests/arm/run instructions

test-page: all
	@.ci/packages page
	cd tests/web && npm ci && npm run lint && npm test

unit: $(UNITS:=.run)

# Tests run side by side under -j, so each prints its report in one piece.
$(UNITS:=.run): %.run: %
	@report=$$($< 2>&1); status=$$?; printf '%s\n' $< "$$report"; exit $$status

lint: lint-c
	black --quiet --check --diff --line-length 100 --extend-exclude node_modules tests docs
	flake8 tests docs
	shellcheck $$(git grep -lE '^\#!/(usr/)?bin/(env )?(ba)?sh')

lint-c:
	@clang-format --dry-run --Werror $(C_FILES)
	@printf '%s\n' $(filter %.c,$(C_FILES)) | \
		xargs -P "$$(nproc)" -I{} clang-tidy --quiet {} -- $(LANGUAGE) -Itests -fno-caret-diagnostics

bench: all $(PEERS)
	$(IN_TESTS) bench $(ONLY)

soak: all
	$(IN_TESTS) soak $(SOAK_SECONDS)

fuzz:
	@.ci/packages build fuzz
	@$(MAKE) $(SUBMAKE_FLAGS) fuzzers CC=clang BUILD=build/fuzz SANITIZE=1 \
		CPPFLAGS=-fsanitize=fuzzer-no-link

fuzzers: $(FUZZERS:=.run)

$(FUZZERS:=.run): %.run: %
	@rm -rf $<.corpus && mkdir $<.corpus
	@$< -seed=1 -max_total_time=$(FUZZ_SECONDS) -max_len=256 -dict=tests/fuzz/words.dict \
		-artifact_prefix=$<- $<.corpus tests/fuzz/seeds 2>$<.log || { tail -n 60 $<.log; exit 1; }
	@echo "$(<F): $$(tail -n 1 $<.log)"

install: all
	install -D -m 755 $(BUILD)/gridsolve "$(DESTDIR)$(PREFIX)/bin/gridsolve"

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/gridsolve"

clean:
	rm -rf build

-include $(wildcard $(BUILD)/src/*/*.d $(BUILD)/src/*/*/*.d $(BUILD)/tests/*/*.d)
