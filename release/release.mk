# Wheels, apps and the tests under Wine. The top Makefile includes this. They run on x86-64 Linux.

TOOLS := build/release/tools

.PHONY: wheels app test-windows

wheels: $(TOOLS)/.made ## build wheels for Windows, macOS and Linux in dist/ (ARGS=win_amd64 for one)
	@$(TOOLS)/bin/python -m release.wheels $(ARGS)

app: $(TOOLS)/.made ## build folders in dist/ that play without Python (ARGS=windows or linux for one)
	@$(TOOLS)/bin/python -m release.app $(ARGS)

test-windows: $(TOOLS)/.made ## run the tests on the Windows wheel under Wine (ARGS as for test)
	@$(TOOLS)/bin/python -m release.windows_tests $(ARGS)

$(TOOLS)/.made: $(VENV)/.made release/requirements.txt
	@echo "Installing the tools that build wheels..."
	@$(BIN)/python -m venv $(TOOLS)
	@$(TOOLS)/bin/python -m pip install --quiet --disable-pip-version-check -r release/requirements.txt
	@touch $@
