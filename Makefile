# Configures into build/ and forwards each goal there. A packager's in-tree ./configure writes a
# GNUmakefile, which make prefers to this file. docs/developing.md lists the goals.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CONFIGURE_FLAGS ?=

FORWARDED := $(filter-out deps,$(or $(MAKECMDGOALS),all))

.DEFAULT_GOAL := all
.NOTPARALLEL:
.PHONY: deps $(FORWARDED)

deps:
	@build-aux/install-packages $(FORWARDED)

$(FORWARDED): $(BUILD)/GNUmakefile
	@$(MAKE) --no-print-directory -C $(BUILD) -j$(JOBS) $@

# Automake refuses a source folder whose absolute name has odd characters; a relative name has none.
# Only GNU realpath can give one.
$(BUILD)/GNUmakefile: | configure
	mkdir -p $(BUILD)
	cd $(BUILD) && \
		"$$(realpath --relative-to=. "$(CURDIR)" 2>/dev/null || echo "$(CURDIR)")/configure" \
		$(CONFIGURE_FLAGS)

configure:
	autoreconf --install
