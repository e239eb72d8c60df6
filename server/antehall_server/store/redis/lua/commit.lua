-- Applies a batch of commits. KEYS: each room's hash and log. ARGV[1]: the commits, as MessagePack.
-- Returns STORED if all were. Otherwise it returns for each commit its Outcome, or the words of the
-- error that stopped it.
local STORED, SUPERSEDED, REWOUND, GONE = 0, 1, 2, 3
local call, unpack = redis.call, unpack

-- HSET's arguments. One table serves every commit, since growing a new one costs as much as a call.
local writes = { 'version', '', '', '', '', '', '', '', '', '', '', '', '', '', '', '' }
-- The version and epoch of each room that this batch has written, which need not be read again.
local fences = {}

local function commit(room, log, _, epoch, expected, entry, fields, removed, ttl)
  local fence = fences[room] or call('HMGET', room, 'version', 'epoch')
  local version = tonumber(fence[1])
  if version then
    if version < expected then return REWOUND end
    if fence[2] ~= epoch then return SUPERSEDED end
    -- An owner sends one commit per version, so this is the same one again.
    if entry ~= '' and version == expected + 1 then return STORED end
    if version ~= expected then return SUPERSEDED end
  elseif expected > 0 then
    return GONE
  end
  if entry == '' then return STORED end

  if not version then
    fields.epoch = epoch
    -- Left behind if somebody deleted only the hash of an earlier room with this code.
    if call('EXISTS', log) == 1 then call('DEL', log) end
  end
  local new_version, n = string.format('%d', expected + 1), 2
  writes[2] = new_version
  for name, value in next, fields do
    writes[n + 1], writes[n + 2], n = name, value, n + 2
  end
  -- Lua has no rollback, so the one write that can be refused goes first. The entry's id is VERSION-0.
  call('XADD', log, new_version, 'entry', entry)
  call('HSET', room, unpack(writes, 1, n))
  fences[room], fence[1], fence[2] = fence, expected + 1, epoch
  if removed[1] then call('HDEL', room, unpack(removed)) end
  if ttl then
    call('EXPIRE', room, ttl)
    call('EXPIRE', log, ttl)
  end
  return STORED
end

local outcomes, all_stored = {}, true
for i, fields in ipairs(cmsgpack.unpack(ARGV[1])) do
  local ok, outcome = pcall(commit, KEYS[2 * i - 1], KEYS[2 * i], unpack(fields))
  if not ok then
    outcome = type(outcome) == 'table' and outcome.err or tostring(outcome)
    -- Fails the whole call, so that the node gives up its connection to this replica.
    if outcome:find('READONLY', 1, true) then return redis.error_reply(outcome) end
  end
  outcomes[i], all_stored = outcome, all_stored and outcome == STORED
end
return all_stored and STORED or outcomes
