# The source archive, and the core as two files.

DIST := $(BUILD)/dist
DIST_NAME := pixelmove-$(VERSION)
DIST_FILES := $(wildcard LICENSE README.md Makefile CMakeLists.txt flags.h .ci .mk .clang-* \
    .gitignore .gitattributes benchmarks demos docs include lib tests)

.PHONY: dist check-ports
dist:
	rm -rf $(DIST)/$(DIST_NAME) && mkdir -p $(DIST)/$(DIST_NAME)
	sh .mk/amalgamate.sh $(DIST)
	cp -R $(DIST_FILES) $(DIST)/$(DIST_NAME)
	cd $(DIST) && tar czf $(DIST_NAME).tar.gz $(DIST_NAME) && rm -r $(DIST_NAME)

check-ports:
	@sh tests/ports/install.sh $(PORTS)
	@JOBS=$(JOBS) sh tests/ports/run.sh $(BUILD)/ports $(PORTS)
