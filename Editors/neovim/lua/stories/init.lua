local M = {}

-- Milliseconds. The editor is blocked while it waits for either.
local START_TIMEOUT = 5000
local COMPLETION_TIMEOUT = 1000
local UNREADABLE = { ['lfs-pointer'] = 'is a Git LFS pointer; run `git lfs pull`', corrupt = 'is corrupt' }

---@param message string
local function warn(message)
  vim.notify('Stories: ' .. message, vim.log.levels.WARN)
end

--- The buffer's server, else that of the buffer's project, which is started if need be.
---@return vim.lsp.Client?
local function find_client()
  local client = vim.lsp.get_clients({ name = 'stories', bufnr = 0 })[1]
  if client then
    return client
  end
  local config = vim.deepcopy(vim.lsp.config.stories)
  if type(config.cmd) == 'table' and vim.fn.executable(config.cmd[1]) == 0 then
    return warn(('`%s` was not found. Put it on PATH, or set `cmd` with vim.lsp.config.'):format(config.cmd[1]))
  end
  if type(config.root_dir) == 'function' then
    local find_root = config.root_dir
    config.root_dir = vim.fn.getcwd()
    find_root(0, function(root)
      config.root_dir = root
    end)
  end
  local id = vim.lsp.start(config, { attach = false })
  client = id and vim.lsp.get_client_by_id(id)
  local is_ready = client and vim.wait(START_TIMEOUT, function()
    return client.initialized
  end)
  if not is_ready then
    return warn('the server did not start. See :checkhealth vim.lsp.')
  end
  return client
end

---@param client vim.lsp.Client
---@param method string
---@param params table
---@param on_result fun(result: table)
local function request(client, method, params, on_result)
  client:request(method, params, function(failure, result)
    if failure then
      return warn(failure.message)
    end
    on_result(result)
  end)
end

--- The innermost story that covers a line, counted from 1.
---@param stories table[]
---@param line integer
---@return table?
local function story_at(stories, line)
  return vim.iter(stories):rfind(function(story)
    return story.location.range.start.line < line and line <= story.location.range['end'].line + 1
  end)
end

---@param on_story fun(client: vim.lsp.Client, story: table)
local function with_story_at_cursor(on_story)
  local client = find_client()
  if not client then
    return
  end
  local line = vim.fn.line('.')
  request(client, 'stories/list', { uri = vim.uri_from_bufnr(0) }, function(listed)
    local story = story_at(listed.stories, line)
    if not story then
      return warn('the cursor is in no story.')
    end
    on_story(client, story)
  end)
end

--- Asks only if there is a choice.
---@param items table[]
---@param options table As for vim.ui.select.
---@param on_choice fun(item: table)
local function choose(items, options, on_choice)
  if #items == 1 then
    return on_choice(items[1])
  end
  vim.ui.select(items, options, function(item)
    if item then
      on_choice(item)
    end
  end)
end

---@param story table
---@return string
local function describe(story)
  local count = #story.snapshots
  local snapshots = ('%s snapshot%s'):format(count == 0 and 'no' or count, count == 1 and '' or 's')
  return ('%s/%s  (%s)  %s'):format(story.component, story.label, snapshots, story.path)
end

--- Not vim.lsp.util.show_document, which fails if there is no word under the cursor, as in an empty buffer.
---@param story table
---@param encoding string
local function jump_to(story, encoding)
  local buffer = vim.uri_to_bufnr(story.location.uri)
  local start = story.selectionRange.start
  vim.cmd("normal! m'")
  vim.bo[buffer].buflisted = true
  vim.cmd.buffer(buffer)
  local text = vim.fn.getline(start.line + 1)
  vim.fn.cursor(start.line + 1, vim.str_byteindex(text, encoding, start.character, false) + 1)
  vim.cmd('normal! zv')
end

--- Lists the stories that match every word of the query, and jumps to the one chosen.
---@param query? string
function M.pick(query)
  local client = find_client()
  if not client then
    return
  end
  query = query or ''
  request(client, 'stories/list', { query = query }, function(result)
    if #result.stories == 0 then
      return warn(query == '' and 'the project has no stories.' or ('no story matches `%s`.'):format(query))
    end
    choose(result.stories, { prompt = 'Go to story', kind = 'stories', format_item = describe }, function(story)
      jump_to(story, client.offset_encoding)
    end)
  end)
end

---@param story table
---@return string
local function describe_affected(story)
  return ('%s  (%s)  %s'):format(story.title, story.likely and 'likely' or 'possibly', table.concat(story.via, ' → '))
end

--- Lists the stories that an edit to the declaration at the cursor would affect, and jumps to the one chosen.
function M.affected()
  local client = find_client()
  if not client then
    return
  end
  local place = ('%s:%d'):format(vim.api.nvim_buf_get_name(0), vim.fn.line('.'))
  request(client, 'stories/affected', { of = { place } }, function(result)
    if #result.stories == 0 then
      return warn('no story reaches this declaration.')
    end
    local options = { prompt = 'Go to affected story', kind = 'stories', format_item = describe_affected }
    choose(result.stories, options, function(chosen)
      request(client, 'stories/show', { story = chosen.id }, function(story)
        jump_to(story, client.offset_encoding)
      end)
    end)
  end)
end

---@param image table
local function open_image(image)
  if image.state ~= 'ok' then
    return warn(('%s %s.'):format(image.path, UNREADABLE[image.state] or 'cannot be read'))
  end
  local _, failure = vim.ui.open(vim.uri_to_fname(image.uri))
  if failure then
    warn(failure)
  end
end

--- Opens a snapshot of the story at the cursor in the system's viewer.
---@param variant? string Asked for if absent.
function M.open_snapshot(variant)
  if variant == '' then
    variant = nil
  end
  with_story_at_cursor(function(client, story)
    request(client, 'stories/snapshots', { story = story.id, variant = variant }, function(result)
      if #result.snapshots == 0 then
        return warn(('%s/%s has no snapshot%s.'):format(story.component, story.name, variant and ' ' .. variant or ''))
      end
      local function label(image)
        return image.label
      end
      choose(result.snapshots, { prompt = 'Open snapshot', kind = 'stories', format_item = label }, open_image)
    end)
  end)
end

---@param client vim.lsp.Client
---@param story table
---@param name? string
local function rename_to(client, story, name)
  name = vim.trim(name or '')
  if name == '' or name == story.name then
    return
  end
  request(client, 'stories/rename', { story = story.id, name = name }, function(rename)
    require('stories.rename').apply(rename, client.offset_encoding)
  end)
end

--- Renames the story at the cursor, and moves its images.
---@param name? string Asked for if absent.
function M.rename(name)
  with_story_at_cursor(function(client, story)
    if name and name ~= '' then
      return rename_to(client, story, name)
    end
    local prompt = ('Rename %s/%s to: '):format(story.component, story.label)
    vim.ui.input({ prompt = prompt, default = story.name }, function(answer)
      rename_to(client, story, answer)
    end)
  end)
end

--- The labels of the snapshots at the cursor that start with a prefix.
---@param prefix string
---@return string[]
function M.variants(prefix)
  local client = vim.lsp.get_clients({ name = 'stories', bufnr = 0 })[1]
  local reply = client and client:request_sync('stories/list', { uri = vim.uri_from_bufnr(0) }, COMPLETION_TIMEOUT)
  local story = reply and reply.result and story_at(reply.result.stories, vim.fn.line('.'))
  local names = {}
  for _, snapshot in ipairs(story and story.snapshots or {}) do
    if vim.startswith(snapshot.label, prefix) then
      table.insert(names, snapshot.label)
    end
  end
  return names
end

return M
