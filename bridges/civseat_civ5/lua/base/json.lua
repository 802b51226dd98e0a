-- JSON, since the game's sandbox has no library for it. An empty table is written as [].
local Bridge = ...

local function escape(character)
  return string.format("\\u%04x", character:byte())
end

local function write(value, out)
  local kind = type(value)
  if kind == "string" then
    out[#out + 1] = '"' .. value:gsub('[%c"\\]', escape) .. '"'
  elseif kind == "number" then
    assert(value == value and math.abs(value) < math.huge, "not a finite number")
    out[#out + 1] = string.format("%.14g", value)
  elseif kind == "boolean" then
    out[#out + 1] = tostring(value)
  elseif kind ~= "table" then
    error("cannot be sent: " .. kind)
  elseif value[1] ~= nil or next(value) == nil then
    out[#out + 1] = "["
    for index = 1, #value do
      out[#out + 1] = index > 1 and "," or ""
      write(value[index], out)
    end
    out[#out + 1] = "]"
  else
    local keys = {}
    for key in pairs(value) do
      keys[#keys + 1] = key
    end
    table.sort(keys)
    for index = 1, #keys do
      out[#out + 1] = index > 1 and "," or "{"
      write(tostring(keys[index]), out)
      out[#out + 1] = ":"
      write(value[keys[index]], out)
    end
    out[#out + 1] = "}"
  end
end

function Bridge.to_json(value)
  local out = {}
  write(value, out)
  return table.concat(out)
end

-- The reader takes only what civseat writes: no white space, and \u only below 128.
local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }

local function read_string(text, at)
  local pieces = {}
  while true do
    local stop = assert(text:find('["\\]', at), "unfinished string")
    pieces[#pieces + 1] = text:sub(at, stop - 1)
    if text:sub(stop, stop) == '"' then
      return table.concat(pieces), stop + 1
    end
    local code = text:sub(stop + 1, stop + 1)
    if code == "u" then
      pieces[#pieces + 1], at = string.char(tonumber(text:sub(stop + 2, stop + 5), 16)), stop + 6
    else
      pieces[#pieces + 1], at = ESCAPES[code] or code, stop + 2
    end
  end
end

local function read(text, at)
  local first = text:sub(at, at)
  if first == '"' then
    return read_string(text, at + 1)
  elseif first == "[" or first == "{" then
    local found, closing = {}, first == "[" and "]" or "}"
    if text:sub(at + 1, at + 1) == closing then
      return found, at + 2
    end
    repeat
      local key = #found + 1
      if first == "{" then
        key, at = read(text, at + 1)
      end
      found[key], at = read(text, at + 1)
    until text:sub(at, at) ~= ","
    return found, at + 1
  end
  local word = assert(text:match("^[%w.+-]+", at), "not JSON")
  if word == "true" or word == "false" then
    return word == "true", at + #word
  end
  return tonumber(word), at + #word
end

function Bridge.from_json(text)
  return (read(text, 1))
end
