-- Returns the time, and the processes, each followed by 1 if it is alive. KEYS: the registry.
-- With ARGV (a process and its lease in milliseconds), renews that process first.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
if ARGV[1] then
  local lease = tonumber(ARGV[2])
  redis.call('ZADD', KEYS[1], lease > 0 and now + lease or 0, ARGV[1])
end
local listed = redis.call('ZRANGE', KEYS[1], 0, -1, 'WITHSCORES')
for i = 2, #listed, 2 do
  listed[i] = tonumber(listed[i]) > now and 1 or 0
end
return { now, listed }
