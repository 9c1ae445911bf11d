# make            build build/gridsolve
# make unit       the C tests (ONLY=rook for one folder, SANITIZE=1 under ASan and UBSan)
# make lint-c     clang-format and clang-tidy (ONLY=rook for one folder)

BUILD := build$(if $(SANITIZE),/sanitize)
ONLY := *

CFLAGS ?= -O3 -g
WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
	-Wformat=2 -Wundef -Wvla -Wwrite-strings $(if $(WERROR),-Werror)
LANGUAGE := -std=gnu11 -D_GNU_SOURCE -pthread -Isrc
SANITIZERS := $(if $(SANITIZE),-O1 -fsanitize=address$(shell echo ,)undefined -fno-sanitize-recover=all)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(SANITIZERS)
LIBRARIES := -lmicrohttpd -lcjson -lgmp -lcadical -lstdc++ -lm

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
SOURCES := $(filter-out src/cli/main.c,$(wildcard src/*/*.c src/*/*/*.c))
UNITS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/$(ONLY)/test_*.c))
C_FILES = $(shell find $(wildcard src/$(ONLY) tests/$(ONLY)) -name '*.[ch]' -not -path '*/node_modules/*')

.PHONY: all unit lint-c
.SECONDARY:
.SECONDEXPANSION:

all: $(BUILD)/gridsolve

$(BUILD)/gridsolve: $(BUILD)/src/cli/main.o $(BUILD)/libgridsolve.a
	$(COMPILE) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

$(BUILD)/libgridsolve.a: $(call objects,$(SOURCES))
	rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/tests/%.o: WARNINGS += -Itests -Wno-unused-parameter

# A test links with the C files beside it that are not tests: generators and plain oracles.
beside = $(call objects,$(filter-out $(1)test_%,$(wildcard $(1)*.c)))
$(UNITS): $(BUILD)/%: $(BUILD)/%.o $$(call beside,$$(dir $$*)) $(BUILD)/libgridsolve.a
	$(COMPILE) $(LDFLAGS) -o $@ $^ -lcmocka $(LIBRARIES)

unit: $(UNITS)
	@set -e; for test in $^; do echo $$test; $$test; done

lint-c:
	clang-format --dry-run --Werror $(C_FILES)
	printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P "$$(nproc)" -I{} clang-tidy --quiet {} -- $(LANGUAGE) -Itests

-include $(shell find $(BUILD)/src $(BUILD)/tests -name '*.d' 2>/dev/null)
