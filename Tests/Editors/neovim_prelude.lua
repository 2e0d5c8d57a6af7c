-- Helpers for the Lua that test_neovim.py runs. Prompts and warnings are recorded instead of shown.

local PATIENCE = 60000

_G.warnings, _G.offered = {}, {}

function _G.wait_for(what, probe)
  assert(vim.wait(PATIENCE, probe, 20), 'Timed out waiting for ' .. what)
  return probe()
end

function _G.client(name)
  return wait_for(name, function()
    return vim.lsp.get_clients({ name = name, bufnr = 0 })[1]
  end)
end

--- Runs a command that must warn, and returns the warning.
function _G.warning_of(command)
  _G.warnings = {}
  vim.cmd(command)
  return wait_for('a warning', function()
    return warnings[1]
  end)
end

--- Runs something that must open another file, and returns where it lands.
function _G.jump(action)
  local before = vim.api.nvim_get_current_buf()
  action()
  wait_for('a jump', function()
    return vim.api.nvim_get_current_buf() ~= before
  end)
  return { vim.fn.expand('%:t'), vim.fn.line('.'), vim.fn.col('.') }
end

--- Takes the code action at the cursor whose title starts so, and returns the title.
function _G.act(start)
  -- Neovim would wait forever for the answer of a server that attaches after the request.
  client('sourcekit')
  local taken
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      local matches = vim.startswith(action.title, start)
      taken = matches and action.title or taken
      return matches
    end,
  })
  return wait_for(start, function()
    return taken
  end)
end

function vim.notify(message)
  table.insert(warnings, message)
end

function vim.ui.select(items, options, on_choice)
  _G.offered = vim.tbl_map(options.format_item, items)
  on_choice(items[#items])
end
