-- Returns the TTL of each of KEYS.
local seconds = {}
for i, key in ipairs(KEYS) do
  seconds[i] = redis.call('TTL', key)
end
return seconds
