-- Carries out the result of `stories/rename`.

local M = {}

---@param uri string
---@return string
local function folded(uri)
  return vim.fn.tolower(vim.uri_to_fname(uri))
end

--- Neovim skips a move whose target exists, as it seems to where the disk ignores case and only the case changes.
--- Such a move goes by way of another name.
---@param changes table[]
---@return table[]
local function with_detours(changes)
  local steps = {}
  for _, change in ipairs(changes) do
    if change.kind == 'rename' and folded(change.oldUri) == folded(change.newUri) then
      local detour = change.oldUri .. '.moving'
      table.insert(steps, { kind = 'rename', oldUri = change.oldUri, newUri = detour })
      table.insert(steps, { kind = 'rename', oldUri = detour, newUri = change.newUri })
    else
      table.insert(steps, change)
    end
  end
  return steps
end

--- The images move on disk at once, so the sources must follow them there.
---@param changes table[]
local function write_sources(changes)
  for _, change in ipairs(changes) do
    if change.textDocument then
      vim.api.nvim_buf_call(vim.uri_to_bufnr(change.textDocument.uri), function()
        vim.cmd('silent update')
      end)
    end
  end
end

---@param places table[]
---@param encoding string
local function list_unproven(places, encoding)
  local items = vim.tbl_map(function(place)
    local item = vim.lsp.util.locations_to_items({ place.location }, encoding)[1]
    item.text = place.message
    return item
  end, places)
  vim.fn.setqflist({}, ' ', { title = 'May still use the old name', items = items })
  vim.cmd('botright copen | wincmd p')
end

---@param rename table
---@param encoding string
function M.apply(rename, encoding)
  local changes = rename.edit.documentChanges
  vim.lsp.util.apply_workspace_edit({ documentChanges = with_detours(changes) }, encoding)
  write_sources(changes)
  if #rename.unproven > 0 then
    list_unproven(rename.unproven, encoding)
  end
  local count = #rename.moved
  local moved = ('%s file%s'):format(count == 0 and 'no' or count, count == 1 and '' or 's')
  vim.notify(('Stories: renamed to %s, and moved %s.'):format(rename.title, moved))
  for _, note in ipairs(rename.notes) do
    vim.notify('Stories: ' .. note, vim.log.levels.WARN)
  end
end

return M
